// How scripts name properties and pseudo-elements.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "renderer-process/style/selectors/pseudo_element.h"

namespace bulkhead::web {

// https://drafts.csswg.org/cssom/#css-property-to-idl-attribute, and the reverse.
std::string camel_case(std::string_view property);
std::string dashed(std::string_view attribute);

// For a selector such as "::before". Nothing if it is not one pseudo-element.
std::optional<style::Pseudo> pseudo_named(std::string_view selector);

}  // namespace bulkhead::web
