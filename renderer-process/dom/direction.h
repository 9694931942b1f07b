// The direction that markup gives an element, whatever its style says:
// https://html.spec.whatwg.org/multipage/dom.html#the-directionality
#pragma once

#include <string_view>

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

bool is_right_to_left(const Element& element);

// By the first character that has a direction of its own.
bool starts_right_to_left(std::string_view text);

}  // namespace bulkhead::dom
