// The direction that markup gives an element, whatever its style says:
// https://html.spec.whatwg.org/multipage/dom.html#the-directionality
#pragma once

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

bool is_right_to_left(const Element& element);

}  // namespace bulkhead::dom
