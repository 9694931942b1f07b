// The style that HTML's attributes ask for, such as `width` and `bgcolor`:
// https://html.spec.whatwg.org/multipage/rendering.html#presentational-hints
// Those that a selector can express are in default_style.css.
#pragma once

#include <string>
#include <vector>

#include "renderer-process/dom/element.h"

namespace bulkhead::style {

struct Hint {
  std::string_view property;
  std::string value;  // It may be invalid, and is then ignored.

  auto operator<=>(const Hint&) const = default;
};

std::vector<Hint> presentational_hints(const dom::Element& element);
std::vector<Hint> presentation_attributes(const dom::Element& element);  // Those of an SVG element.

// The integer that an attribute starts with, if it is not negative.
std::optional<int> count_in_attribute(const dom::Element& element, std::string_view name);

}  // namespace bulkhead::style
