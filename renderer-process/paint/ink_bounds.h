// What a box and its descendants may draw on or be hit at, so that paint and hit testing can pass over the
// boxes that are far from where they look. The bounds are worked out on first use, and kept in the boxes
// until layout or style changes them. This is for the main thread.
#pragma once

#include "renderer-process/layout/box.h"

namespace bulkhead::paint {

// A box with more children than this also keeps the bounds of each batch of so many.
inline constexpr std::size_t kChildrenPerBatch = 32;

// In the box's own coordinates, before its transform.
layout::InkBounds ink_bounds(const layout::Box& box);

// Accents, italics and shadows stick out of their line.
Rect ink_of_text(const layout::Fragment& line, const style::ComputedStyle& style);

}  // namespace bulkhead::paint
