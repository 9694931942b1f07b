// Where to point, for the shell's `click`. Main thread.
#pragma once

#include "common/geometry.h"
#include "common/result.h"

namespace bulkhead::dom {
class Element;
}

namespace bulkhead::web {

class Window;

// Scrolls the element into view, and gives the point of the viewport where a user would click it.
Result<Point> point_to_click(Window& window, dom::Element& element);

}  // namespace bulkhead::web
