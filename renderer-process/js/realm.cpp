#include "renderer-process/js/realm.h"

#include <js/GlobalObject.h>
#include <js/PropertyAndElement.h>
#include <js/Realm.h>
#include <js/Symbol.h>

#include <vector>

#include "renderer-process/js/realm_data.h"
#include "renderer-process/js/runtime_state.h"

namespace bulkhead::js {
namespace {

void define(const Value& object, const char* name, const Value& value, unsigned flags) {
  checked(JS_DefineProperty(context(), ObjectOf(object), name, Engine::handle(value), flags));
}

void define(const Value& object, JS::SymbolCode symbol, const Value& value, unsigned flags) {
  const JS::RootedId id(context(), JS::GetWellKnownSymbolKey(context(), symbol));
  checked(JS_DefinePropertyById(context(), ObjectOf(object), id, Engine::handle(value), flags));
}

void define_attribute(const Value& object, const Member& member) {
  const JS::RootedObject getter(context(), new_function(member.native));
  JS::RootedObject setter(context());
  if (member.setter.run) setter = new_function(member.setter);
  if (member.kind == Member::Kind::replaceable_attribute) setter = new_replacing_setter(member);
  checked(
      JS_DefineProperty(context(), ObjectOf(object), member.name.c_str(), getter, setter, JSPROP_ENUMERATE));
}

// `instances` is the prototype, or the global object itself.
void define_members(const Interface& interface, const Value& instances, const Value& constructor,
                    Exposure exposure) {
  if (interface.parent != nullptr && interface.parent->kind == Interface::Kind::mixin) {
    define_members(*interface.parent, instances, constructor, exposure);
  }
  for (const Member& member : interface.members) {
    if ((member.exposure & exposure) == 0) continue;
    const char* name = member.name.c_str();
    switch (member.kind) {
      case Member::Kind::method:
        define(instances, name, Engine::wrap(new_function(member.native)), JSPROP_ENUMERATE);
        break;
      case Member::Kind::static_method:
        define(constructor, name, Engine::wrap(new_function(member.native)), JSPROP_ENUMERATE);
        break;
      case Member::Kind::static_attribute:
        define_attribute(constructor, member);
        break;
      case Member::Kind::attribute:
      case Member::Kind::replaceable_attribute:
        define_attribute(instances, member);
        break;
      case Member::Kind::constant:
        for (const Value* holder : {&instances, &constructor}) {
          define(*holder, name, Value::number(member.constant),
                 JSPROP_ENUMERATE | JSPROP_READONLY | JSPROP_PERMANENT);
        }
        break;
    }
  }
}

// https://webidl.spec.whatwg.org/#js-iterable
void define_iteration(const Interface& interface, const Value& prototype) {
  if (interface.kind == Interface::Kind::iterable_entries) {
    define(prototype, JS::SymbolCode::iterator, prototype.get("entries"), 0);
  } else if (interface.kind == Interface::Kind::array_like || interface.kind == Interface::Kind::indexed) {
    const Value array = Engine::wrap(checked(JS::GetRealmArrayPrototype(context())));
    define(prototype, JS::SymbolCode::iterator, array.get("values"), 0);
    if (interface.kind == Interface::Kind::indexed) return;
    for (const char* name : {"entries", "keys", "values", "forEach"}) {
      define(prototype, name, array.get(name), JSPROP_ENUMERATE);
    }
  }
}

const Interface* visible_parent(const Interface& interface) {
  const Interface* parent = interface.parent;
  return parent != nullptr && parent->kind == Interface::Kind::mixin ? visible_parent(*parent) : parent;
}

// https://webidl.spec.whatwg.org/#create-an-interface-prototype-object
InterfaceObjects& objects_for(const Interface& interface, RealmData& realm) {
  InterfaceObjects& objects = realm.interfaces[interface.index];
  if (!objects.prototype.get().is_undefined()) return objects;

  if (interface.kind == Interface::Kind::factory) {
    objects.constructor = Engine::wrap(new_constructor(interface));
    objects.prototype = objects_for(*interface.parent, realm).prototype;
    define(objects.constructor.get(), "prototype", objects.prototype.get(),
           JSPROP_READONLY | JSPROP_PERMANENT);
    return objects;
  }

  JSContext* cx = context();
  const bool is_namespace = interface.kind == Interface::Kind::name_space;
  const Value constructor = is_namespace ? Value::object() : Engine::wrap(new_constructor(interface));
  const Value prototype = is_namespace ? constructor : Value::object();
  if (const Interface* parent = visible_parent(interface)) {
    const InterfaceObjects& inherited = objects_for(*parent, realm);
    checked(JS_SetPrototype(cx, ObjectOf(prototype), ObjectOf(inherited.prototype.get())) &&
            JS_SetPrototype(cx, ObjectOf(constructor), ObjectOf(inherited.constructor.get())));
  } else if (interface.kind == Interface::Kind::error) {
    const Value error = Engine::wrap(checked(JS::GetRealmErrorPrototype(cx)));
    checked(JS_SetPrototype(cx, ObjectOf(prototype), ObjectOf(error)));
  }
  if (!is_namespace) checked(JS_LinkConstructorAndPrototype(cx, ObjectOf(constructor), ObjectOf(prototype)));

  define(prototype, JS::SymbolCode::toStringTag, Value::string(interface.name), JSPROP_READONLY);
  define_members(interface, &interface == &realm.global_interface ? current_global() : prototype, constructor,
                 realm.exposure);
  define_iteration(interface, prototype);
  objects.prototype = prototype;
  objects.constructor = constructor;
  return objects;
}

bool is_yet_to_appear(const Interface& interface, const RealmData& realm) {
  return (interface.exposure & realm.exposure) != 0 && !realm.interfaces[interface.index].is_on_global;
}

// Interface objects are made when first named, as every page that a renderer writes to costs it memory.
bool resolve_global(JSContext* cx, JS::HandleObject global, JS::HandleId id, bool* resolved) {
  if (!JS_ResolveStandardClass(cx, global, id, resolved)) return false;
  RealmData* realm = data_of(global);
  if (*resolved || !id.isString() || realm == nullptr) return true;
  return guarded([&] {
    const Interface* interface = Interface::named(to_utf8(id.toString()));
    if (interface == nullptr || !is_yet_to_appear(*interface, *realm)) return;
    InterfaceObjects& objects = objects_for(*interface, *realm);
    checked(
        JS_DefinePropertyById(cx, global, id, Engine::handle(objects.constructor.get()), JSPROP_RESOLVING));
    objects.is_on_global = *resolved = true;
  });
}

bool enumerate_global(JSContext* cx, JS::HandleObject global, JS::MutableHandleIdVector names,
                      bool enumerable_only) {
  if (!JS_NewEnumerateStandardClasses(cx, global, names, enumerable_only)) return false;
  return enumerable_only || guarded([&] {
           JS::RootedId id(cx);
           for (const Interface* interface : Interface::all()) {
             if (!is_yet_to_appear(*interface, *data_of(global))) continue;
             checked(JS_ValueToId(cx, Engine::handle(Value::string(interface->name)), &id) &&
                     names.append(id));
           }
         });
}

void trace_global(JSTracer* tracer, JSObject* global) {
  Engine::trace_cell(tracer, global);
  const RealmData* realm = data_of(global);
  if (realm == nullptr) return;
  Tracer edges(tracer);
  for (const InterfaceObjects& objects : realm->interfaces) {
    edges(objects.prototype);
    edges(objects.constructor);
  }
  for (const Traced& isolated : realm->isolated_globals) {
    edges(isolated);
  }
  edges(realm->named_properties);
  edges(realm->wrappers);
}

void finalize_global(JS::GCContext* collector, JSObject* global) {
  const std::unique_ptr<RealmData> realm(data_of(global));
  Engine::finalize_cell(collector, global);
}

const JSClassOps kGlobalOperations{.newEnumerate = enumerate_global,
                                   .resolve = resolve_global,
                                   .finalize = finalize_global,
                                   .trace = JS_GlobalObjectTraceHook};
const JSClass kGlobalClass{"Global", JSCLASS_GLOBAL_FLAGS | JSCLASS_FOREGROUND_FINALIZE | kWrapperClassFlag,
                           &kGlobalOperations};

}  // namespace

RealmData* data_of(JSObject* global) {
  if ((JS::GetClass(global)->flags & kWrapperClassFlag) == 0) return nullptr;
  return JS::GetMaybePtrFromReservedSlot<RealmData>(global, kRealmSlot);
}

Value new_global(RealmHost& host, Exposure exposure, const Interface& interface) {
  JS::RealmOptions options;
  // As on any page that is not cross-origin isolated, there is Atomics but no SharedArrayBuffer.
  options.creationOptions()
      .setTrace(trace_global)
      .setWeakRefsEnabled(JS::WeakRefSpecifier::EnabledWithoutCleanupSome)
      .setSharedMemoryAndAtomicsEnabled(true)
      .setDefineSharedArrayBufferConstructor(false)
      .setPropertyErrorMessageFixEnabled(true);
  // In one compartment, frames can hold each other's objects without wrappers.
  const Value& first_global = Runtime::current().state().first_global;
  if (first_global.is_object())
    options.creationOptions().setExistingCompartment(ObjectOf(first_global).get());
  Value object = Engine::wrap(
      checked(JS_NewGlobalObject(context(), &kGlobalClass, nullptr, JS::FireOnNewGlobalHook, options)));
  JS::SetReservedSlot(ObjectOf(object), kRealmSlot,
                      JS::PrivateValue(new RealmData{host, exposure, interface}));
  return object;
}

void create_realm(std::unique_ptr<Cell> global, RealmHost& host, Exposure exposure) {
  const Interface& interface = global->interface();
  const Value object = new_global(host, exposure, interface);
  const RealmScope scope(object);
  Engine::attach(std::move(global), ObjectOf(object), sizeof(RealmData));
  const Value prototype = Engine::wrap(prototype_for(interface));
  checked(JS_SetPrototype(context(), ObjectOf(object), ObjectOf(prototype)));
}

void install_named_properties(const Cell& global, const Cell& named_properties) {
  const JS::RootedObject prototype(context(), prototype_for(global.interface()));
  data_of(Engine::wrapper(global))->named_properties = &named_properties;
  const ObjectOf inserted(in_current_world(Value::of(&named_properties)));
  JS::RootedObject inherited(context());
  checked(JS_GetPrototype(context(), prototype, &inherited) &&
          JS_SetPrototype(context(), inserted, inherited) && JS_SetPrototype(context(), prototype, inserted));
}

JSObject* prototype_for(const Interface& interface) {
  RealmData* realm = data_of(JS::CurrentGlobalOrNull(context()));
  if (realm == nullptr) return checked(JS::GetRealmObjectPrototype(context()));
  return &Engine::handle(objects_for(interface, *realm).prototype.get()).toObject();
}

RealmHost* host_of(JSObject* global) {
  RealmData* realm = global == nullptr ? nullptr : data_of(global);
  return realm == nullptr ? nullptr : &realm->host;
}

RealmScope::RealmScope(const Value& object)
    : object_(object), outer_(JS::EnterRealm(context(), ObjectOf(object))) {}

RealmScope::~RealmScope() {
  JS::LeaveRealm(context(), outer_);
}

Value current_global() {
  return Engine::wrap(JS::CurrentGlobalOrNull(context()));
}

Value calling_global() {
  JSObject* global = JS::GetScriptedCallerGlobal(context());
  return host_of(global) != nullptr ? Engine::wrap(page_global_of(global)) : current_global();
}

Value global_of_callback(const Value& callback) {
  JSObject* global = callback.is_callable() ? JS::GetNonCCWObjectGlobal(ObjectOf(callback)) : nullptr;
  return host_of(global) != nullptr ? Engine::wrap(page_global_of(global)) : current_global();
}

loop::SourceLine calling_line() {
  JS::AutoFilename file;
  unsigned line = 0;
  if (!JS::DescribeScriptedCaller(context(), &file, &line) || file.get() == nullptr) return {};
  return {file.get(), line};
}

}  // namespace bulkhead::js
