#include "renderer-process/layout/inline/caret.h"

#include "renderer-process/layout/inline/text_geometry.h"

namespace bulkhead::layout {

Rect caret_rect(const Box& field, std::size_t offset) {
  const std::optional<Rect> caret = TextGeometry(*field.first_child()).caret(offset);
  return caret ? Rect{caret->x, caret->y + field.content_shift(), 1, caret->height} : Rect();
}

std::size_t offset_nearest(const Box& field, Point point) {
  const Box& text = *field.first_child();
  if (text.fragments().empty()) return 0;
  point.y -= field.content_shift();
  const auto nearest = std::ranges::min_element(
      text.fragments(), {}, [&](const Fragment& each) { return distance_to(each.rect, point); });
  return TextGeometry(text).offset_nearest(*nearest, point.x);
}

}  // namespace bulkhead::layout
