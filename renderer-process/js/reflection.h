// An object's properties as they are, found without calling its getters or any function that a page could
// have replaced. It belongs to its Runtime's thread, and may throw Exception.
#pragma once

#include <string>
#include <vector>

#include "renderer-process/js/value.h"

namespace bulkhead::js {

struct OwnProperty {
  std::string name;
  bool is_accessor = false;
  Value value;  // Or else these two.
  Value getter;
  Value setter;
  bool is_writable = false;
  bool is_enumerable = false;
  bool is_configurable = false;
};

// Those that are not named by symbols.
std::vector<OwnProperty> own_properties(const Value& object);

// Null at the end of the chain.
Value prototype_of(const Value& object);

// As in "Symbol(name)".
std::string describe_symbol(const Value& symbol);

}  // namespace bulkhead::js
