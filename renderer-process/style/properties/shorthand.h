// Properties that set several others: https://drafts.csswg.org/css-cascade/#shorthand. Another name for one
// longhand is a shorthand too. They never change.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "renderer-process/style/properties/property.h"

namespace bulkhead::style {

using Longhands = std::vector<const Property*>;

// A value for each longhand, in order. A longhand that was left out has no tokens, and is reset.
using Expansion = std::vector<std::vector<Token>>;
using LonghandTexts = std::vector<std::string>;

struct Shorthand {
  // How a kind of shorthand is taken apart and put together. `join` gives "" if the shorthand cannot
  // express the values.
  struct Grammar {
    std::optional<Expansion> (*expand)(Tokens value, const Longhands& longhands);
    std::string (*join)(const LonghandTexts& values);
    std::string (*join_computed)(const LonghandTexts& values) = nullptr;  // If getComputedStyle() differs.
  };

  std::optional<Expansion> expand(Tokens value) const;

  std::string name;
  Grammar grammar;
  Longhands longhands;
  bool is_alias = false;    // An alias is never used to write declarations out.
  bool is_logical = false;  // `longhands` are what it sets in left-to-right text.
  PropertySet longhand_set;
};

// The shorthands with the most longhands come first.
std::span<const Shorthand> all_shorthands();
std::span<const Shorthand* const> shorthands_of(PropertyId longhand);

const Shorthand* find_shorthand(std::string_view name);

namespace grammars {

extern const Shorthand::Grammar copied;     // One value, which every longhand gets.
extern const Shorthand::Grammar sides;      // One value to each longhand, or fewer that are shared out.
extern const Shorthand::Grammar any_order;  // Each part goes to the first longhand that takes it.
extern const Shorthand::Grammar border, corners, background, mask, transition, animation, container,
    flex_flow, text_decoration, font, flex, list_style, grid_lines, grid_template;

}  // namespace grammars
}  // namespace bulkhead::style
