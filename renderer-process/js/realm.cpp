#include "renderer-process/js/realm.h"

#include <js/GlobalObject.h>
#include <js/PropertyAndElement.h>
#include <js/Realm.h>
#include <js/Symbol.h>

#include <vector>

#include "renderer-process/js/engine_version.h"
#include "renderer-process/js/members.h"
#include "renderer-process/js/newer_built_ins.h"
#include "renderer-process/js/runtime_state.h"

namespace bulkhead::js {
namespace {

// https://webidl.spec.whatwg.org/#js-iterable
void define_iteration(const Interface& interface, const Value& prototype) {
  if (interface.kind == Interface::Kind::iterable_entries) {
    define_symbol(prototype, JS::SymbolCode::iterator, prototype.get("entries"), 0);
  } else if (interface.kind == Interface::Kind::iterable_values) {
    define_symbol(prototype, JS::SymbolCode::iterator, prototype.get("values"), 0);
  } else if (interface.kind == Interface::Kind::async_iterable) {
    define_symbol(prototype, JS::SymbolCode::asyncIterator, prototype.get("values"), 0);
  } else if (interface.kind == Interface::Kind::iterator) {
    const Value iterator = Engine::wrap(checked(JS::GetRealmIteratorPrototype(context())));
    checked(JS_SetPrototype(context(), ObjectOf(prototype), ObjectOf(iterator)));
  } else if (interface.kind == Interface::Kind::array_like || interface.kind == Interface::Kind::indexed) {
    const Value array = Engine::wrap(checked(JS::GetRealmArrayPrototype(context())));
    define_symbol(prototype, JS::SymbolCode::iterator, array.get("values"), 0);
    if (interface.kind == Interface::Kind::indexed) return;
    for (const char* name : {"entries", "keys", "values", "forEach"}) {
      define_property(prototype, name, array.get(name), JSPROP_ENUMERATE);
    }
  }
}

const Interface* visible_parent(const Interface& interface) {
  const Interface* parent = interface.parent;
  return parent != nullptr && parent->kind == Interface::Kind::mixin ? visible_parent(*parent) : parent;
}

// https://webidl.spec.whatwg.org/#create-an-interface-prototype-object
InterfaceObjects& objects_for(const Interface& interface, RealmData& realm) {
  InterfaceObjects& objects = realm.objects_of(interface);
  if (!objects.prototype.get().is_undefined()) return objects;

  if (interface.kind == Interface::Kind::factory) {
    objects.constructor = Engine::wrap(new_constructor(interface));
    objects.prototype = objects_for(*interface.parent, realm).prototype;
    define_property(objects.constructor.get(), "prototype", objects.prototype.get(),
                    JSPROP_READONLY | JSPROP_PERMANENT);
    return objects;
  }

  JSContext* cx = context();
  const bool is_namespace = interface.kind == Interface::Kind::name_space;
  // A global holds its interface's members itself.
  const bool is_for_global = &interface == &realm.global_interface;
  const Value prototype = is_for_global ? Value::object() : new_prototype(interface);
  const Value constructor = is_namespace ? prototype : Engine::wrap(new_constructor(interface));
  if (const Interface* parent = visible_parent(interface)) {
    const InterfaceObjects& inherited = objects_for(*parent, realm);
    checked(JS_SetPrototype(cx, ObjectOf(prototype), ObjectOf(inherited.prototype.get())) &&
            JS_SetPrototype(cx, ObjectOf(constructor), ObjectOf(inherited.constructor.get())));
  } else if (interface.kind == Interface::Kind::error) {
    const Value error = Engine::wrap(checked(JS::GetRealmErrorPrototype(cx)));
    checked(JS_SetPrototype(cx, ObjectOf(prototype), ObjectOf(error)));
  }
  if (!is_namespace) checked(JS_LinkConstructorAndPrototype(cx, ObjectOf(constructor), ObjectOf(prototype)));

  define_symbol(prototype, JS::SymbolCode::toStringTag, Value::string(interface.name), JSPROP_READONLY);
  define_fixed_members(interface, prototype, constructor);
  define_iteration(interface, prototype);
  define_unscopables(interface, prototype);
  objects.prototype = prototype;
  objects.constructor = constructor;
  return objects;
}

bool is_yet_to_appear(const Interface& interface, const RealmData& realm) {
  const auto made = realm.interfaces.find(&interface);
  return (interface.exposure & realm.exposure) != 0 &&
         (made == realm.interfaces.end() || !made->second.is_on_global);
}

// Interface objects are made when first named, as every page that a renderer writes to costs it memory.
bool resolve_global(JSContext* cx, JS::HandleObject global, JS::HandleId id, bool* resolved) {
  if (!JS_ResolveStandardClass(cx, global, id, resolved)) return false;
  RealmData* realm = data_of(global);
  if (*resolved || !id.isString() || realm == nullptr) return true;
  return guarded([&] {
    const JSAutoRealm own_realm(cx, global);
    *resolved = !realm->has_all_global_members && define_member_named(global, realm->global_interface, id);
    const Interface* interface = *resolved ? nullptr : Interface::named(name_of_key(id));
    if (interface == nullptr || !is_yet_to_appear(*interface, *realm)) return;
    InterfaceObjects& objects = objects_for(*interface, *realm);
    checked(
        JS_DefinePropertyById(cx, global, id, Engine::handle(objects.constructor.get()), JSPROP_RESOLVING));
    objects.is_on_global = *resolved = true;
  });
}

// Without it the compilers could not cache that a global lacks a property.
bool may_resolve_global(const JSAtomState& names, JS::PropertyKey id, JSObject* global) {
  const RealmData* realm = global == nullptr ? nullptr : data_of(global);
  if (realm == nullptr || JS_MayResolveStandardClass(names, id, global)) return true;
  const std::string_view name = name_of_key(id);
  return has_member_named(realm->global_interface, name) || Interface::named(name) != nullptr;
}

bool complete_global(JSContext* cx, JS::HandleObject global) {
  RealmData* realm = data_of(global);
  if (realm == nullptr || realm->has_all_global_members) return true;
  const JSAutoRealm own_realm(cx, global);
  realm->has_all_global_members = guarded([&] { define_all_members(global, realm->global_interface); });
  return realm->has_all_global_members;
}

bool complete_global_before_deleting(JSContext* cx, JS::HandleObject global, JS::HandleId /*id*/,
                                     JS::ObjectOpResult& result) {
  return complete_global(cx, global) && result.succeed();
}

// This is how we learn that the engine has made one of the language's classes.
bool global_gained_property(JSContext* cx, JS::HandleObject global, JS::HandleId id, JS::HandleValue value) {
  if (data_of(global) == nullptr) return true;
  if (name_of_key(id) == "WebAssembly") Runtime::current().state().has_used_web_assembly = true;
  const JSAutoRealm own_realm(cx, global);
  return guarded([&] { add_newer_built_ins(id, Engine::wrap(value)); });
}

bool enumerate_global(JSContext* cx, JS::HandleObject global, JS::MutableHandleIdVector names,
                      bool enumerable_only) {
  if (!complete_global(cx, global) || !JS_NewEnumerateStandardClasses(cx, global, names, enumerable_only))
    return false;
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
  trace_wrapper(tracer, global);
  const RealmData* realm = data_of(global);
  if (realm == nullptr) return;
  Tracer edges(tracer);
  for (const auto& [interface, objects] : realm->interfaces) {
    edges(objects.prototype);
    edges(objects.constructor);
    edges(objects.unforgeables);
  }
  for (const Traced& isolated : realm->isolated_globals) {
    edges(isolated);
  }
  edges(realm->named_properties);
  edges(realm->wrappers);
  edges(realm->newer_built_ins);
}

void finalize_global(JS::GCContext* /*collector*/, JSObject* global) {
  delete data_of(global);
}

const JSClassOps kGlobalOperations{.addProperty = global_gained_property,
                                   .delProperty = complete_global_before_deleting,
                                   .newEnumerate = enumerate_global,
                                   .resolve = resolve_global,
                                   .mayResolve = may_resolve_global,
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
  // A page that is not cross-origin isolated has Atomics, but no SharedArrayBuffer.
  options.creationOptions()
      .setTrace(trace_global)
      .setSharedMemoryAndAtomicsEnabled(true)
      .setDefineSharedArrayBufferConstructor(host.is_cross_origin_isolated());
  version::enable_language_features(options.creationOptions());
  // In one compartment, frames can hold each other's objects without wrappers.
  const Value& first_global = Runtime::current().state().first_global;
  if (first_global.is_object())
    options.creationOptions().setExistingCompartment(ObjectOf(first_global).get());
  Value object = Engine::wrap(
      checked(JS_NewGlobalObject(context(), &kGlobalClass, nullptr, JS::FireOnNewGlobalHook, options)));
  const RealmScope scope(object);
  // These cannot wait for global_gained_property(). InternalError is first needed when there is no stack left
  // to call it, and no function can be made while Object is.
  JS::RootedObject object_class(context());
  checked(JS_GetClassObject(context(), JSProto_InternalError, &object_class));
  checked(JS_GetClassObject(context(), JSProto_Object, &object_class));
  JS::SetReservedSlot(ObjectOf(object), kRealmSlot,
                      JS::PrivateValue(new RealmData{host, exposure, interface}));
  add_first_built_ins();
  return object;
}

void create_realm(std::unique_ptr<Cell> global, RealmHost& host, Exposure exposure) {
  Cell& cell = *global;
  CellHeap::current().adopt(global.release(), nullptr);
  const Root<Cell> keep_cell(cell);
  const Interface& interface = cell.interface();
  const Value object = new_global(host, exposure, interface);
  const RealmScope scope(object);
  CellHeap::set_wrapper(cell, ObjectOf(object));
  set_cell(ObjectOf(object), cell);
  if (Value& first = Runtime::current().state().first_global; first.is_undefined()) first = object;
  const Value prototype = Engine::wrap(prototype_for(interface));
  checked(JS_SetPrototype(context(), ObjectOf(object), ObjectOf(prototype)));
}

void install_named_properties(const Cell& global, const Cell& named_properties) {
  const JS::RootedObject prototype(context(), prototype_for(global.interface()));
  data_of(wrapper_for(global))->named_properties = &named_properties;
  const Value wrapper = in_current_world(Value::of(&named_properties));
  const ObjectOf inserted(wrapper);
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

JSObject* neutral_global() {
  return &Engine::handle(Runtime::current().state().first_global).toObject();
}

RealmScope::RealmScope(const Cell& cell)
    : cell_(&cell), outer_(JS::EnterRealm(context(), CellHeap::object_in_realm_of(cell))) {}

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
