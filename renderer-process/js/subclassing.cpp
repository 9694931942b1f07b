#include "renderer-process/js/subclassing.h"

#include <js/CallAndConstruct.h>
#include <js/Realm.h>

#include "renderer-process/js/engine.h"

namespace bulkhead::js {

bool is_constructor(const Value& value) {
  return value.is_object() && JS::IsConstructor(ObjectOf(value));
}

Value prototype_from_constructor(const Value& new_target, const Interface& interface) {
  Value prototype = new_target.get("prototype");
  if (prototype.is_object()) return prototype;
  JS::Realm* realm = checked(JS::GetFunctionRealm(context(), ObjectOf(new_target)));
  const RealmScope scope(Engine::wrap(JS::GetRealmGlobalOrNull(realm)));
  return Engine::wrap(prototype_for(interface));
}

void set_prototype(const Value& object, const Value& prototype) {
  checked(JS_SetPrototype(context(), ObjectOf(object), ObjectOf(prototype)));
}

}  // namespace bulkhead::js
