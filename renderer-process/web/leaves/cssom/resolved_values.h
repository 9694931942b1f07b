// What getComputedStyle() gives: https://drafts.csswg.org/cssom/#resolved-values
#pragma once

#include <string>

#include "renderer-process/dom/element.h"
#include "renderer-process/style/properties/property.h"
#include "renderer-process/style/selectors/pseudo_element.h"

namespace bulkhead::web {

// Null for an element that is in no window's document.
style::StyleRef computed_style(dom::Element& element, style::Pseudo pseudo);

// The computed value, which needs no layout.
std::string computed_value(const style::ComputedStyle& style, const style::Property& property);

// Empty for a property that does not exist, or an element that is in no window's document.
std::string resolved_value(dom::Element& element, style::Pseudo pseudo, std::string_view name);

}  // namespace bulkhead::web
