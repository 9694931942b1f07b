// Between places in the DOM and places on the screen. Each function brings the layout up to date. Main
// thread.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "renderer-process/layout/inline/text_geometry.h"
#include "renderer-process/web/leaves/editing/rendered_text.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web::editing {

using layout::Affinity;

// Finds the boxes of text nodes, which only their parents' boxes know. The layout must not change meanwhile.
class TextBoxes {
 public:
  const layout::Box* find(const dom::Node& text);  // Null if it has none.

 private:
  void add_texts_in(const layout::Box& holder);

  std::unordered_map<const dom::Node*, const layout::Box*> boxes_;
  std::unordered_set<const layout::Box*> searched_;
};

struct Caret {
  Rect in_viewport() const;

  const layout::Box* block;
  Rect rect;  // In the coordinates of that block's content. It has no width.
};

// Finds carets in one RenderedText, which must outlive it.
class CaretFinder {
 public:
  CaretFinder(View& view, const RenderedText& text);

  // None if that place is not laid out.
  std::optional<Caret> at(std::size_t index, Affinity affinity = Affinity::downstream);

 private:
  std::optional<Caret> in_piece(const RenderedText::Piece& piece, std::size_t bytes, Affinity affinity);

  const RenderedText& text_;
  TextBoxes text_boxes_;
};

std::optional<Caret> caret_at(View& view, const BoundaryPoint& point, Affinity affinity);

struct CaretPlace {
  BoundaryPoint point;
  Affinity affinity = Affinity::downstream;
};

// The place in or around `element` that is nearest to a point of the viewport.
std::optional<CaretPlace> place_nearest(View& view, dom::Element& element, Point point);

}  // namespace bulkhead::web::editing
