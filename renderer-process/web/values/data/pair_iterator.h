// Iteration over a list of names and values that a script may change meanwhile:
// https://webidl.spec.whatwg.org/#js-iterable
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "renderer-process/js/exception.h"
#include "renderer-process/js/idl.h"

namespace bulkhead::web {

using ValuePair = std::pair<js::Value, js::Value>;
using PairAt = std::optional<ValuePair> (*)(js::Cell& list, std::size_t index);  // None past the end.

// The two ways in which a script gives such a list its first pairs.
template <typename Text>
using PairList = std::vector<std::vector<Text>>;
template <typename Text>
using PairRecord = js::Record<Text, Text>;

template <typename Text>
PairRecord<Text> checked_pairs(const PairList<Text>& list) {
  PairRecord<Text> pairs;
  for (const std::vector<Text>& pair : list) {
    if (pair.size() != 2) throw js::type_error("each pair must be a name and a value");
    pairs.emplace_back(pair[0], pair[1]);
  }
  return pairs;
}

// Gives the interface `entries`, `keys`, `values` and `forEach`, and makes it iterable.
void bind_pair_iteration(js::Interface& interface, PairAt pair_at);

}  // namespace bulkhead::web
