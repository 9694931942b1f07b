// Custom properties and var(): https://drafts.csswg.org/css-variables/
#pragma once

#include <optional>
#include <span>

#include "renderer-process/style/properties/declaration_block.h"

namespace bulkhead::style {

// `declared` runs from the weakest to the strongest. The result is `inherited` itself if they change nothing.
Ref<const CustomProperties> compute_custom_properties(std::span<const Declaration* const> declared,
                                                      const Ref<const CustomProperties>& inherited);

// Nothing if a variable has no value and no fallback, or if the result would be huge.
std::optional<std::vector<Token>> substitute_variables(std::string_view value,
                                                       const CustomProperties* variables);

}  // namespace bulkhead::style
