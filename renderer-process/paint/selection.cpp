#include "renderer-process/paint/selection.h"

#include "renderer-process/dom/utf16.h"
#include "renderer-process/layout/inline/text_geometry.h"

namespace bulkhead::paint {
namespace {

constexpr display::Color kSelectedImageColor{51, 144, 255, 0.4F};

}  // namespace

void DocumentSelection::paint_highlight(const Canvas& canvas, const layout::Box& box) const {
  dom::Node* node = box.node();
  if (start.node == nullptr || node == nullptr || !box.is_selectable()) return;
  if (!box.bounds().moved(canvas.origin).intersects(canvas.interest) || &node->root() != &start.node->root())
    return;
  const dom::BoundaryPoint first{node, 0};
  if ((node != start.node && first < start) || first >= end) return;
  if (box.kind != layout::Box::Kind::text)
    return canvas.fill({box.content_box().moved(canvas.origin)}, kSelectedImageColor);

  const std::string_view text = box.source_text();
  const std::size_t from = node == start.node ? dom::byte_offset(text, start.offset) : 0;
  const std::size_t to = node == end.node ? dom::byte_offset(text, end.offset) : text.size();
  if (from == to) return;
  for (const Rect& rect : layout::TextGeometry(box).rects(from, to)) {
    // The highlights of one line and the next meet.
    const float leading = std::max(box.style->used_line_height() - rect.height, 0.0F);
    const float above = std::floor(leading / 2);
    canvas.fill({rect.inset({.top = -above, .bottom = above - leading}).moved(canvas.origin)},
                kSelectionColor);
  }
}

void DocumentSelection::paint_caret(const Canvas& canvas, const layout::Box& box) const {
  if (&box != caret_box) return;
  const Point corner = canvas.origin + caret.origin();
  canvas.fill({{std::round(corner.x), corner.y, 1, caret.height}}, caret_color(*box.style));
}

}  // namespace bulkhead::paint
