// What is under the pointer, and where to point. Main thread.
#pragma once

#include "common/geometry.h"
#include "common/result.h"
#include "ipc/messages/input.h"

namespace bulkhead::dom {
class Element;
}

namespace bulkhead::web {

class Window;

// It looks into the frames of this process.
msg::Cursor cursor_at(Window& window, Point point);

// Scrolls the element into view, and gives the point of the viewport where a user would click it.
Result<Point> point_to_click(Window& window, dom::Element& element);

}  // namespace bulkhead::web
