// The SVG and MathML names that the parser knows. The tokenizer puts names in lower case, so those that have
// capitals must get them back: https://html.spec.whatwg.org/multipage/parsing.html#adjust-svg-attributes
#pragma once

#include <string_view>

#include "renderer-process/dom/element.h"
#include "renderer-process/html/tokenizer/token.h"
#include "renderer-process/html/tree/open_elements.h"

namespace bulkhead::html {

std::string_view adjust_svg_element_name(std::string_view name);
dom::Attribute adjust_foreign_attribute(const TokenAttribute& attribute, Vocabulary vocabulary);

ElementTraits traits_of(const dom::Element& element);

}  // namespace bulkhead::html
