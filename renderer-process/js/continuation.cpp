#include "renderer-process/js/continuation.h"

#include <js/GlobalObject.h>

#include "renderer-process/js/engine.h"

namespace bulkhead::js {
namespace {

constexpr std::size_t kDataSlot = 0;  // The wrapper of the data, which keeps it alive.
const JSClass kTokenClass{"ContinuationToken", JSCLASS_GLOBAL_FLAGS, &JS::DefaultGlobalClassOps};

}  // namespace

Value ContinuationData::token() {
  if (token_.get().is_object()) return token_.get();
  const Value wrapper = Value::wrapper_of(this);
  JS::RealmOptions options;
  options.creationOptions().setExistingCompartment(neutral_global());
  Value global = Engine::wrap(
      checked(JS_NewGlobalObject(context(), &kTokenClass, nullptr, JS::DontFireOnNewGlobalHook, options)));
  JS::SetReservedSlot(ObjectOf(global), kDataSlot, Engine::handle(wrapper));
  token_ = global;
  return global;
}

ContinuationData* ContinuationData::of_token(const Value& global) {
  JSObject* object = global.is_object() ? &Engine::handle(global).toObject() : nullptr;
  if (object == nullptr || JS::GetClass(object) != &kTokenClass) return nullptr;
  return static_cast<ContinuationData*>(cell_of(&JS::GetReservedSlot(object, kDataSlot).toObject()));
}

}  // namespace bulkhead::js
