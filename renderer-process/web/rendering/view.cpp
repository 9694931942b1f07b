// No element has a box yet, so every page is an empty viewport.
#include "renderer-process/web/rendering/view.h"

namespace bulkhead::web {

void View::set_client(ViewClient* client) {
  client_ = client;
}
void View::set_viewport(Size size) {
  viewport_ = size;
  request_commit();
}
void View::request_commit() {
  if (client_ != nullptr && client_->wants_display_lists()) client_->commit(paint_now());
}
std::shared_ptr<const display::DisplayList> View::paint_now() {
  const Rect port = Rect::at({}, viewport_);
  return std::make_shared<display::DisplayList>(display::DisplayList{
      .viewport = viewport_,
      .spaces = {{.effect = display::Clip{{port}}}, {.id = {1}, .effect = display::Scroller{port}}}});
}
void View::compositor_scrolled(display::StableId /*scroller*/, Point /*offset*/,
                               std::uint32_t /*generation*/) {}
dom::Element* View::element_at(Point /*point*/) {
  return nullptr;
}
std::string View::cursor_of(dom::Element& /*element*/) {
  return "default";
}
std::size_t View::text_offset_at(dom::Element& /*field*/, Point /*point*/) {
  return 0;
}
std::string View::computed_value(dom::Element& /*element*/, std::string_view /*property*/) {
  return {};
}
bool View::is_rendered(dom::Element& element) {
  return element.is_connected();
}
std::vector<Rect> View::client_rects(dom::Element& /*element*/) {
  return {};
}
Rect View::bounding_rect(dom::Element& /*element*/) {
  return {};
}
Rect View::content_rect(dom::Element& /*element*/) {
  return {};
}
Point View::scroll_offset() {
  return {};
}
void View::scroll_into_view_if_needed(dom::Element& /*element*/) {}

}  // namespace bulkhead::web
