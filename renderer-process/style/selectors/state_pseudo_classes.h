// The pseudo-classes that ask about an element's state, such as :hover and :checked:
// https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "renderer-process/dom/element.h"

namespace bulkhead::style {

// The number by which a SimpleSelector refers to the pseudo-class. `name` is in lower case.
std::optional<std::uint8_t> find_state_pseudo_class(std::string_view name);

bool is_in_state(const dom::Element& element, std::uint8_t pseudo_class);

}  // namespace bulkhead::style
