#include "renderer-process/js/newer_built_ins.h"

#include <js/ArrayBuffer.h>
#include <js/CallAndConstruct.h>
#include <jsfriendapi.h>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/members.h"
#include "renderer-process/js/script.h"
#include "renderer-process/js/web_assembly.h"

namespace bulkhead::js {

extern const std::string_view kNewerBuiltInsSource;
extern const std::string_view kSetAndIteratorMethodsSource;

namespace {

constexpr const char* kTypedArray = "TypedArray";  // The class behind Uint8Array and the rest.

enum class Place { constructor, prototype, prototype_getter };

constexpr const char* kWebAssembly = "WebAssembly";

struct Addition {
  const char* owner;
  const char* name;
  unsigned length;
  Place place = Place::prototype;
};

constexpr Addition kAdditions[] = {{"Array", "findLast", 1},
                                   {"Array", "findLastIndex", 1},
                                   {"Array", "toReversed", 0},
                                   {"Array", "toSorted", 1},
                                   {"Array", "toSpliced", 2},
                                   {"Array", "with", 2},
                                   {"Array", "fromAsync", 1, Place::constructor},
                                   {"ArrayBuffer", "transfer", 0},
                                   {"ArrayBuffer", "transferToFixedLength", 0},
                                   {"ArrayBuffer", "detached", 0, Place::prototype_getter},
                                   {"Error", "captureStackTrace", 2, Place::constructor},
                                   {"Iterator", "drop", 1},
                                   {"Iterator", "every", 1},
                                   {"Iterator", "filter", 1},
                                   {"Iterator", "find", 1},
                                   {"Iterator", "flatMap", 1},
                                   {"Iterator", "forEach", 1},
                                   {"Iterator", "from", 1, Place::constructor},
                                   {"Iterator", "map", 1},
                                   {"Iterator", "reduce", 1},
                                   {"Iterator", "some", 1},
                                   {"Iterator", "take", 1},
                                   {"Iterator", "toArray", 0},
                                   {"Map", "groupBy", 2, Place::constructor},
                                   {"Object", "groupBy", 2, Place::constructor},
                                   {"Promise", "try", 1, Place::constructor},
                                   {"Promise", "withResolvers", 0, Place::constructor},
                                   {"Set", "difference", 1},
                                   {"Set", "intersection", 1},
                                   {"Set", "isDisjointFrom", 1},
                                   {"Set", "isSubsetOf", 1},
                                   {"Set", "isSupersetOf", 1},
                                   {"Set", "symmetricDifference", 1},
                                   {"Set", "union", 1},
                                   {"String", "isWellFormed", 0},
                                   {"String", "toWellFormed", 0},
                                   {kTypedArray, "findLast", 1},
                                   {kTypedArray, "findLastIndex", 1},
                                   {kTypedArray, "toReversed", 0},
                                   {kTypedArray, "toSorted", 1},
                                   {kTypedArray, "with", 2},
                                   {kWebAssembly, "compileStreaming", 1, Place::constructor},
                                   {kWebAssembly, "instantiateStreaming", 1, Place::constructor}};
static_assert(std::size(kAdditions) <= decltype(RealmData::added_built_ins)().size());

RealmData& current_realm_data() {
  return *data_of(JS::CurrentGlobalOrNull(context()));
}

Value iterator_prototype() {
  return Engine::wrap(checked(JS::GetRealmIteratorPrototype(context())));
}

// Only a subclass can be constructed: https://tc39.es/ecma262/#sec-iterator
bool construct_iterator(JSContext* /*cx*/, unsigned count, JS::Value* stack) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, stack);
  return guarded([&] {
    if (!args.isConstructing() || args.newTarget() == args.calleev())
      throw type_error("Iterator is abstract");
    const Value given = Engine::wrap(args.newTarget()).get("prototype");
    const Value prototype = given.is_object() ? given : iterator_prototype();
    args.rval().setObject(*checked(JS_NewObjectWithGivenProto(context(), nullptr, ObjectOf(prototype))));
  });
}

bool detach_buffer(JSContext* cx, unsigned count, JS::Value* stack) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, stack);
  const JS::RootedObject buffer(cx, args.get(0).isObject() ? &args[0].toObject() : nullptr);
  args.rval().setUndefined();
  return !buffer || JS::DetachArrayBuffer(cx, buffer);
}

// What a script is given: the language's own classes, since a page may have replaced the globals.
Value engine_for_scripts() {
  Value engine = Value::object();
  JS::RootedObject constructor(context());
  for (const JSProtoKey key :
       {JSProto_Array, JSProto_Error, JSProto_Map, JSProto_Object, JSProto_Set, JSProto_Uint8Array}) {
    checked(JS_GetClassObject(context(), key, &constructor));
    const Value value = Engine::wrap(constructor.get());
    engine.set(value.get("name").to_string().c_str(), value);
  }
  engine.set("iteratorPrototype", iterator_prototype());
  engine.set(
      "detach",
      Engine::wrap(JS_GetFunctionObject(checked(JS_NewFunction(context(), detach_buffer, 1, 0, "detach")))));
  engine.set("readWebAssembly", make_function(native([](const Value& response) {
               if (read_web_assembly_response == nullptr) throw type_error("there are no responses here");
               return read_web_assembly_response(response);
             })));
  return engine;
}

// Each script is one function, which returns an object for each class that it serves.
Value implementations_for(const char* owner) {
  Traced& compiled = current_realm_data().newer_built_ins;
  if (compiled.get().is_undefined())
    compiled = Engine::wrap(checked(JS_NewObjectWithGivenProto(context(), nullptr, nullptr)));
  if (Value known = compiled.get().get(owner); known.is_object()) return known;
  const bool is_apart = owner == std::string_view("Set") || owner == std::string_view("Iterator");
  const Value factory =
      evaluate({.text = std::string(is_apart ? kSetAndIteratorMethodsSource : kNewerBuiltInsSource),
                .file = "built-in"});
  const Value engine = engine_for_scripts();
  const Value made = call_function(factory, {}, std::span(&engine, 1));
  for (const std::string& name : made.own_enumerable_keys()) {
    compiled.get().set(name.c_str(), made.get(name.c_str()));
  }
  return made.get(owner);
}

bool call_addition(JSContext* cx, unsigned count, JS::Value* stack) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, stack);
  const Addition& addition = kAdditions[::js::GetFunctionNativeReserved(&args.callee(), 0).toInt32()];
  return guarded([&] {
    const Value function = implementations_for(addition.owner).get(addition.name);
    checked(JS::Call(cx, args.thisv(), Engine::handle(function), args, args.rval()));
  });
}

void install_addition(std::size_t index, const Value& constructor) {
  const Addition& addition = kAdditions[index];
  const Value owner = addition.place == Place::constructor ? constructor : constructor.get("prototype");
  const ObjectOf holder(owner);
  bool engine_has_it = false;
  checked(JS_AlreadyHasOwnProperty(context(), holder, addition.name, &engine_has_it));
  // The engine's own streaming functions would need the bytes on another thread.
  if (engine_has_it && addition.owner != kWebAssembly) return;
  const JS::RootedObject function(context(),
                                  JS_GetFunctionObject(checked(::js::NewFunctionWithReserved(
                                      context(), call_addition, addition.length, 0, addition.name))));
  ::js::SetFunctionNativeReserved(function, 0, JS::Int32Value(static_cast<std::int32_t>(index)));
  if (addition.place == Place::prototype_getter) {
    checked(JS_DefineProperty(context(), holder, addition.name, function, nullptr, 0));
  } else {
    checked(JS_DefineProperty(context(), holder, addition.name, function, 0));
  }
}

void install_additions(std::string_view class_name, const Value& constructor) {
  auto& added = current_realm_data().added_built_ins;
  for (std::size_t i = 0; i < std::size(kAdditions); ++i) {
    if (added[i] || kAdditions[i].owner != class_name) continue;
    added[i] = true;
    install_addition(i, constructor);
  }
}

// Any generator or collection leads to its prototype, so it cannot wait until a script names it.
void add_iterator_class() {
  const Value global = current_global();
  bool engine_has_it = false;
  checked(JS_HasOwnProperty(context(), ObjectOf(global), "Iterator", &engine_has_it));
  if (engine_has_it) return;
  const Value constructor = Engine::wrap(JS_GetFunctionObject(
      checked(JS_NewFunction(context(), construct_iterator, 0, JSFUN_CONSTRUCTOR, "Iterator"))));
  const Value prototype = iterator_prototype();
  checked(JS_LinkConstructorAndPrototype(context(), ObjectOf(constructor), ObjectOf(prototype)));
  install_additions("Iterator", constructor);
  checked(JS_DefineProperty(context(), ObjectOf(global), "Iterator", Engine::handle(constructor), 0));
}

}  // namespace

void add_first_built_ins() {
  JS::RootedObject constructor(context());
  for (const auto& [key, name] : {std::pair(JSProto_Object, "Object"), std::pair(JSProto_Error, "Error")}) {
    checked(JS_GetClassObject(context(), key, &constructor));
    install_additions(name, Engine::wrap(constructor.get()));
  }
  add_iterator_class();
}

void add_newer_built_ins(JS::HandleId id, const Value& constructor) {
  if (!constructor.is_object()) return;
  // Scripts' own globals come this way too, but never before the class whose name they take.
  const JSProtoKey key = JS_IdToProtoKey(context(), id);
  if (key == JSProto_Null || (key != JSProto_WebAssembly && !JS_ObjectIsFunction(ObjectOf(constructor))))
    return;
  const bool is_typed_array = key >= JSProto_Int8Array && key <= JSProto_BigUint64Array;
  Value owner = constructor;
  if (is_typed_array) {
    JS::RootedObject shared(context());
    checked(JS_GetPrototype(context(), ObjectOf(constructor), &shared));
    owner = Engine::wrap(shared.get());
  }
  install_additions(is_typed_array ? kTypedArray : name_of_key(id), owner);
}

}  // namespace bulkhead::js
