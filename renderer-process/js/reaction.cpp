#include "renderer-process/js/reaction.h"

#include <js/Promise.h>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/engine.h"

namespace bulkhead::js {
namespace {

// No script ever sees the function, so a property of it is a safe place for its owner.
Value reaction_owned_by(const Cell& owner, Promise::Reaction reaction) {
  Value function =
      make_function(native([reaction = std::move(reaction)](const Value& result) { reaction(result); }));
  function.define(Value::string("owner"), Value::wrapper_of(&owner));
  return function;
}

}  // namespace

void when_settled(const Value& result, const Cell& owner, Promise::Reaction on_fulfilled,
                  Promise::Reaction on_rejected) {
  const Root<const Cell> keep_owner(owner);
  const Promise promise = Promise::resolved_with(result);
  const Value fulfilled = reaction_owned_by(owner, std::move(on_fulfilled));
  const Value rejected = reaction_owned_by(owner, std::move(on_rejected));
  checked(
      JS::AddPromiseReactions(context(), ObjectOf(promise.value()), ObjectOf(fulfilled), ObjectOf(rejected)));
}

Promise promise_of(const std::function<Value()>& steps) {
  try {
    return Promise::resolved_with(steps());
  } catch (const Exception& exception) {
    if (exception.is_termination) throw;
    return Promise::rejected_with(exception.value);
  }
}

}  // namespace bulkhead::js
