#include "renderer-process/web/page/widget/pointing.h"

#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {

Result<Point> point_to_click(Window& window, dom::Element& element) {
  View& view = View::of(window);
  if (!view.is_rendered(element)) return fail("it is not shown");
  view.scroll_into_view_if_needed(element);
  const Rect viewport = Rect::at({}, view.viewport());
  for (const Rect& rect : view.client_rects(element)) {
    if (rect.intersects(viewport)) return rect.intersection(viewport).center();
  }
  const Point middle = view.bounding_rect(element).center();  // The element has no area.
  if (viewport.contains(middle)) return middle;
  return fail("it cannot be scrolled into view");
}

}  // namespace bulkhead::web
