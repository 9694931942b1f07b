#include "renderer-process/web/widget/pointing.h"

#include "renderer-process/web/frames/frame.h"
#include "renderer-process/web/rendering/view.h"
#include "renderer-process/web/window/window.h"

namespace bulkhead::web {
namespace {

// https://drafts.csswg.org/css-ui/#cursor
msg::Cursor cursor_named(std::string_view keyword) {
  using enum msg::Cursor;
  static const std::map<std::string_view, msg::Cursor> cursors{
      {"pointer", pointer},     {"text", text},           {"vertical-text", text},
      {"wait", wait},           {"progress", wait},       {"crosshair", crosshair},
      {"cell", crosshair},      {"move", move},           {"all-scroll", move},
      {"grab", move},           {"grabbing", move},       {"not-allowed", not_allowed},
      {"no-drop", not_allowed}, {"col-resize", resize_x}, {"ew-resize", resize_x},
      {"e-resize", resize_x},   {"w-resize", resize_x},   {"row-resize", resize_y},
      {"ns-resize", resize_y},  {"n-resize", resize_y},   {"s-resize", resize_y}};
  const auto found = cursors.find(keyword);
  return found != cursors.end() ? found->second : arrow;
}

}  // namespace

msg::Cursor cursor_at(Window& window, Point point) {
  const js::RealmScope realm(window);
  View& view = window.part<View>();
  dom::Element* element = view.element_at(point);
  if (element == nullptr) return msg::Cursor::arrow;
  const Frame* child = window.frame().child_owned_by(*element);
  if (child == nullptr || child->window == nullptr) return cursor_named(view.cursor_of(*element));
  return cursor_at(*child->window, point - view.content_rect(*element).origin());
}

Result<Point> point_to_click(Window& window, dom::Element& element) {
  View& view = window.part<View>();
  if (!view.is_rendered(element)) return fail("it is not shown");
  if (view.element_at({}) == nullptr && view.client_rects(element).empty()) {  // There is no layout.
    window.note_user_input();
    element.click(true);
    return Point{};
  }
  view.scroll_into_view_if_needed(element);
  const Rect viewport = Rect::at({}, view.viewport());
  for (const Rect& rect : view.client_rects(element)) {
    if (rect.intersects(viewport)) return rect.intersection(viewport).center();
  }
  const Point middle = view.bounding_rect(element).center();  // It has no area.
  if (viewport.contains(middle)) return middle;
  return fail("it cannot be scrolled into view");
}

}  // namespace bulkhead::web
