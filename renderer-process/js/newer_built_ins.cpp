#include "renderer-process/js/newer_built_ins.h"

#include <js/ArrayBuffer.h>
#include <js/CallAndConstruct.h>
#include <jsfriendapi.h>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/engine_version.h"
#include "renderer-process/js/members.h"
#include "renderer-process/js/script.h"

namespace bulkhead::js {

extern const std::string_view kNewerBuiltInsSource;

namespace {

constexpr const char* kTypedArray = "TypedArray";  // The class behind Uint8Array and the rest.

enum class Place { constructor, prototype, prototype_getter };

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
                                   {"Map", "groupBy", 2, Place::constructor},
                                   {"Object", "groupBy", 2, Place::constructor},
                                   {"Promise", "withResolvers", 0, Place::constructor},
                                   {"String", "isWellFormed", 0},
                                   {"String", "toWellFormed", 0},
                                   {kTypedArray, "findLast", 1},
                                   {kTypedArray, "findLastIndex", 1},
                                   {kTypedArray, "toReversed", 0},
                                   {kTypedArray, "toSorted", 1},
                                   {kTypedArray, "with", 2}};
static_assert(std::size(kAdditions) <= decltype(RealmData::added_built_ins)().size());

RealmData& current_realm_data() {
  return *data_of(JS::CurrentGlobalOrNull(context()));
}

bool detach_buffer(JSContext* cx, unsigned count, JS::Value* stack) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, stack);
  const JS::RootedObject buffer(cx, args.get(0).isObject() ? &args[0].toObject() : nullptr);
  args.rval().setUndefined();
  return !buffer || JS::DetachArrayBuffer(cx, buffer);
}

// The script is one function. It is given the language's own classes, since a page may have replaced the
// globals.
Value implementations() {
  Traced& compiled = current_realm_data().newer_built_ins;
  if (!compiled.get().is_undefined()) return compiled.get();
  const Value engine = Value::object();
  JS::RootedObject constructor(context());
  for (const JSProtoKey key : {JSProto_Array, JSProto_Map, JSProto_Object, JSProto_Uint8Array}) {
    checked(JS_GetClassObject(context(), key, &constructor));
    const Value value = Engine::wrap(constructor.get());
    engine.set(value.get("name").to_string().c_str(), value);
  }
  engine.set(
      "detach",
      Engine::wrap(JS_GetFunctionObject(checked(JS_NewFunction(context(), detach_buffer, 1, 0, "detach")))));
  const Value factory = evaluate({.text = std::string(kNewerBuiltInsSource), .file = "built-in"});
  compiled = call_function(factory, {}, std::span(&engine, 1));
  return compiled.get();
}

bool call_addition(JSContext* cx, unsigned count, JS::Value* stack) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, stack);
  const Addition& addition = kAdditions[::js::GetFunctionNativeReserved(&args.callee(), 0).toInt32()];
  return guarded([&] {
    const Value function = implementations().get(addition.owner).get(addition.name);
    checked(JS::Call(cx, args.thisv(), Engine::handle(function), args, args.rval()));
  });
}

void install_addition(std::size_t index, const Value& constructor) {
  const Addition& addition = kAdditions[index];
  const JS::RootedObject function(context(),
                                  JS_GetFunctionObject(checked(::js::NewFunctionWithReserved(
                                      context(), call_addition, addition.length, 0, addition.name))));
  ::js::SetFunctionNativeReserved(function, 0, JS::Int32Value(static_cast<std::int32_t>(index)));
  const ObjectOf holder(addition.place == Place::constructor ? constructor : constructor.get("prototype"));
  if (addition.place == Place::prototype_getter) {
    checked(JS_DefineProperty(context(), holder, addition.name, function, nullptr, 0));
  } else {
    checked(JS_DefineProperty(context(), holder, addition.name, function, 0));
  }
}

}  // namespace

void add_newer_built_ins(JS::HandleId id, const Value& constructor) {
  if (version::kHasNewerBuiltIns) return;
  if (!constructor.is_object() || !JS_ObjectIsFunction(ObjectOf(constructor))) return;
  // Scripts' own globals come this way too, but never before the class whose name they take.
  const JSProtoKey key = JS_IdToProtoKey(context(), id);
  if (key == JSProto_Null) return;
  const std::string_view name = name_of_key(id);
  const bool is_typed_array = key >= JSProto_Int8Array && key <= JSProto_BigUint64Array;
  Value owner = constructor;
  if (is_typed_array) {
    JS::RootedObject shared(context());
    checked(JS_GetPrototype(context(), ObjectOf(constructor), &shared));
    owner = Engine::wrap(shared.get());
  }
  auto& added = current_realm_data().added_built_ins;
  for (std::size_t i = 0; i < std::size(kAdditions); ++i) {
    if (added[i] || kAdditions[i].owner != (is_typed_array ? kTypedArray : name)) continue;
    added[i] = true;
    install_addition(i, owner);
  }
}

}  // namespace bulkhead::js
