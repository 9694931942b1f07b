// Custom properties and var(): https://drafts.csswg.org/css-variables/
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "renderer-process/style/properties/declaration_block.h"

namespace bulkhead::style {

using CustomDeclarations = std::map<std::string_view, const Declaration*>;

std::shared_ptr<const CustomProperties> compute_custom_properties(
    const CustomDeclarations& declared, const std::shared_ptr<const CustomProperties>& inherited);

// Nothing if a variable has no value and no fallback, or if the result would be huge.
std::optional<std::vector<Token>> substitute_variables(Tokens value, const CustomProperties* variables);

}  // namespace bulkhead::style
