// A document's selection, as paint sees it. A text field paints its own, in controls.cpp.
#pragma once

#include <optional>

#include "renderer-process/dom/range.h"
#include "renderer-process/paint/canvas.h"

namespace bulkhead::paint {

inline constexpr display::Color kSelectionColor{179, 215, 255, 1};

struct DocumentSelection {
  // Behind the selected part of a text box, or over a selected image.
  void paint_highlight(const Canvas& canvas, const layout::Box& box) const;

  // Does nothing unless the caret is in this box.
  void paint_caret(const Canvas& canvas, const layout::Box& box) const;

  dom::BoundaryPoint start{};  // Their nodes are null unless something is selected.
  dom::BoundaryPoint end{};
  const layout::Box* caret_box = nullptr;
  Rect caret;  // In that box's own coordinates.
};

// The color of a caret in a box with this style.
inline display::Color caret_color(const style::ComputedStyle& style) {
  return style.caret_color() ? style.used(*style.caret_color()) : style.color.rgba;
}

}  // namespace bulkhead::paint
