// A longhand's value as a declaration block gives it to scripts:
// https://drafts.csswg.org/cssom/#serialize-a-css-value
#pragma once

#include <string>

#include "renderer-process/style/properties/property.h"

namespace bulkhead::style {

// `value` is valid for the property, and has no variables.
std::string specified_text(const Property& property, std::vector<Token> value);

// Gives `px` to each number. That is valid for zero, and in quirks mode for any number.
std::vector<Token> with_units(std::vector<Token> tokens, bool any_number);

}  // namespace bulkhead::style
