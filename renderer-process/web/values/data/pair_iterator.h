// Iteration over a list of names and values that a script may change meanwhile:
// https://webidl.spec.whatwg.org/#js-iterable
#pragma once

#include <optional>
#include <utility>

#include "renderer-process/js/cell.h"

namespace bulkhead::web {

using ValuePair = std::pair<js::Value, js::Value>;
using PairAt = std::optional<ValuePair> (*)(js::Cell& list, std::size_t index);  // None past the end.

// Gives the interface `entries`, `keys`, `values` and `forEach`, and makes it iterable.
void bind_pair_iteration(js::Interface& interface, PairAt pair_at);

}  // namespace bulkhead::web
