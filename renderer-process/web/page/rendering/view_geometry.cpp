// What a View tells input and scripts about where elements are. Each answer brings layout up to date first.

#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/layout/inline/caret.h"
#include "renderer-process/layout/tree/graphics_root.h"
#include "renderer-process/style/style_engine.h"
#include "renderer-process/style/values/serialization.h"
#include "renderer-process/web/page/rendering/scrolling.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {

dom::Element* View::element_at(Point point) {
  const std::vector<dom::Element*> elements = elements_at(point);
  return elements.empty() ? nullptr : elements[0];
}

std::string View::cursor_of(dom::Element& element) {
  const style::Cursor cursor = styles().style_for_script(element, style::Pseudo::none)->cursor;
  if (cursor != style::Cursor::auto_) return style::to_css(cursor);
  return dom::is_editable(element) ? "text" : "default";
}

std::size_t View::text_offset_at(dom::Element& field, Point point) {
  const layout::Box* box = box_of(field);
  const std::optional<Affine> inverse =
      box != nullptr && box->has_lines ? layout::to_viewport(*box).inverse() : std::nullopt;
  if (!inverse || dom::is_placeholder_shown(field)) return 0;
  return std::min(layout::offset_nearest(*box, inverse->map(point) + layout::scroll_offset(*box)),
                  dom::shown_text(field).text.size());
}

bool View::is_rendered(dom::Element& element) {
  const layout::Box* box = box_of(element);
  return (box != nullptr || layout::ShownArea::of(element)) &&
         style::style_of(element)->visibility == style::Visibility::visible;
}

std::vector<Rect> View::client_rects(dom::Element& element) {
  const layout::Box* box = box_of(element);
  if (box != nullptr) return layout::client_rects(*box);
  const std::optional<layout::ShownArea> area = layout::ShownArea::of(element);
  return area ? std::vector{area->in_viewport()} : std::vector<Rect>();
}

Rect View::bounding_rect(dom::Element& element) {
  if (!element.is_connected()) return {};
  viewport_box();
  const std::optional<layout::ShownArea> area = layout::ShownArea::of(element);
  return area ? area->in_viewport() : Rect();
}

Rect View::content_rect(dom::Element& element) {
  const layout::Box* box = box_of(element);
  return box == nullptr ? Rect() : layout::to_viewport(*box).map(box->content_box());
}

void View::scroll_into_view_if_needed(dom::Element& element) {
  scrolling_->scroll_into_view(element,
                               {ScrollAlignment::center_if_hidden, ScrollAlignment::center_if_hidden});
}

void View::go_to_fragment() {
  scrolling_->go_to_fragment();
}

}  // namespace bulkhead::web
