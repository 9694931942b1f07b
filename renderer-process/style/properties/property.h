// What can be done with a longhand property without knowing its type. There is one for each row of
// property_table.h, and they never change.
#pragma once

#include <bitset>
#include <span>
#include <string>
#include <string_view>

#include "renderer-process/style/properties/computed_style.h"
#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {

enum class PropertyId : std::uint16_t {
#define BULKHEAD_ENUMERATOR(name, ...) name,
  BULKHEAD_CSS_PROPERTIES(BULKHEAD_ENUMERATOR)
#undef BULKHEAD_ENUMERATOR
      custom  // Any `--name`. It is also the number of the others.
};

constexpr std::size_t index_of(PropertyId id) {
  return static_cast<std::size_t>(id);
}

inline constexpr std::size_t kPropertyCount = index_of(PropertyId::custom);
using PropertySet = std::bitset<kPropertyCount>;

using Traits = unsigned;
inline constexpr Traits kInherited = 1;
inline constexpr Traits kPaintOnly = 2;                // A change needs no layout.
inline constexpr Traits kComposited = kPaintOnly | 4;  // The compositor can animate it.
inline constexpr Traits kPrefixed = 64;                // Its name begins with "-webkit-".

struct Property {
  bool has(Traits wanted) const { return (traits & wanted) == wanted; }
  bool accepts(Tokens value) const { return parse(value, {}, nullptr); }

  PropertyId id;
  std::string name;
  std::vector<Token> initial;
  Traits traits;
  bool takes_lengths;   // A number in its value is a length that lacks its unit.
  bool takes_any_name;  // An identifier in its value need not be a keyword, and keeps its case.

  // False if the value is invalid. `into` may be null.
  bool (*parse)(Tokens value, const ValueContext& context, ComputedStyle* into);
  void (*copy)(const ComputedStyle& from, ComputedStyle& into);
  bool (*is_equal)(const ComputedStyle& one, const ComputedStyle& other);
  std::string (*serialize)(const ComputedStyle& style);

  // False, with nothing written, if the two values can only be swapped.
  bool (*blend)(const ComputedStyle& from, const ComputedStyle& to, double progress, ComputedStyle& into);
  void (*add)(const ComputedStyle& over, ComputedStyle& into);
};

std::span<const Property> all_properties();

inline const Property& property_of(PropertyId id) {
  return all_properties()[index_of(id)];
}

// `name` is in lower case. Null if there is no such longhand.
const Property* find_property(std::string_view name);

// The same property on the other side, as `margin-right` is for `margin-left`. Most are their own.
PropertyId mirror_of(PropertyId id);

inline bool is_custom_property(std::string_view name) {
  return name.starts_with("--");
}

}  // namespace bulkhead::style
