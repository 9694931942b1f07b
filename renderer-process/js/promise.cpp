#include "renderer-process/js/promise.h"

#include <js/Promise.h>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/collector.h"
#include "renderer-process/js/engine.h"

namespace bulkhead::js {

Promise Promise::pending() {
  may_collect();
  return Promise(Engine::wrap(checked(JS::NewPromiseObject(context(), nullptr))));
}

Promise Promise::resolved_with(const Value& value) {
  return Promise(Engine::wrap(checked(JS::CallOriginalPromiseResolve(context(), Engine::handle(value)))));
}

Promise Promise::rejected_with(const Value& reason) {
  return Promise(Engine::wrap(checked(JS::CallOriginalPromiseReject(context(), Engine::handle(reason)))));
}

void Promise::resolve(const Value& value) const {
  checked(JS::ResolvePromise(context(), ObjectOf(promise_), Engine::handle(value)));
}

void Promise::reject(const Value& reason) const {
  checked(JS::RejectPromise(context(), ObjectOf(promise_), Engine::handle(reason)));
}

void Promise::then(Reaction on_fulfilled, Reaction on_rejected) const {
  const auto callable = [](Reaction reaction) {
    return make_function(native([reaction = std::move(reaction)](const Value& result) { reaction(result); }));
  };
  const Value fulfilled = callable(std::move(on_fulfilled));
  const Value rejected = callable(std::move(on_rejected));
  checked(JS::AddPromiseReactions(context(), ObjectOf(promise_), ObjectOf(fulfilled), ObjectOf(rejected)));
}

void Promise::mark_as_handled() const {
  checked(JS::SetAnyPromiseIsHandled(context(), ObjectOf(promise_)));
}

bool Promise::is_pending() const {
  return JS::GetPromiseState(ObjectOf(promise_)) == JS::PromiseState::Pending;
}

bool Promise::is_rejected() const {
  return JS::GetPromiseState(ObjectOf(promise_)) == JS::PromiseState::Rejected;
}

bool Promise::is_handled() const {
  return JS::GetPromiseIsHandled(ObjectOf(promise_));
}

Value Promise::result() const {
  return Engine::wrap(JS::GetPromiseResult(ObjectOf(promise_)));
}

}  // namespace bulkhead::js
