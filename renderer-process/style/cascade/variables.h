// Custom properties and var(): https://drafts.csswg.org/css-variables/
#pragma once

#include <optional>
#include <span>

#include "renderer-process/style/properties/declaration_block.h"
#include "renderer-process/style/properties/registered_properties.h"

namespace bulkhead::style {

struct ComputedVariables {
  Ref<const CustomProperties> values;  // The inherited set itself, if the declarations change nothing.
  bool inherits_explicitly;            // One that is not inherited by default has `inherit`.
  bool depends_on_context;             // One has a type, so its `em` or its URL has been made absolute.
};

// `declared` runs from the weakest to the strongest.
ComputedVariables compute_custom_properties(std::span<const Declaration* const> declared,
                                            const Ref<const CustomProperties>& of_parent,
                                            const PropertyRegistry& registry, const ValueContext& context);

// Nothing if a variable has no value and no fallback, or if the result would be huge.
std::optional<std::vector<Token>> substitute_variables(std::string_view value,
                                                       const CustomProperties* variables);

}  // namespace bulkhead::style
