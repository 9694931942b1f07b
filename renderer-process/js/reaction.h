// Waiting for a promise on a cell's behalf. Unlike with Promise::then and a Root, the cell can still be
// collected if the promise never settles, even when it holds that promise itself.
#pragma once

#include "renderer-process/js/cell.h"
#include "renderer-process/js/promise.h"

namespace bulkhead::js {

// `result` is a promise or any other value. The reactions may capture `owner` and whatever it traces, and no
// root.
void when_settled(const Value& result, const Cell& owner, Promise::Reaction on_fulfilled,
                  Promise::Reaction on_rejected);

// What `steps` returns, or a promise that is rejected with what they throw.
Promise promise_of(const std::function<Value()>& steps);

}  // namespace bulkhead::js
