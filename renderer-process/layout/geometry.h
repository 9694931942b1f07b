// Where boxes are on the screen, once scrolling, sticky positioning and transforms have moved them:
// https://drafts.csswg.org/cssom-view/. The tree must be up to date.
#pragma once

#include <vector>

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

// For a scroller. Offsets count from where its content starts, so they are negative if that is at its right
// or its bottom: https://drafts.csswg.org/cssom-view/#scrolling-area
Rect scrolling_area(const Box& box);  // In its own coordinates.
Point least_scroll(const Box& box);
Point most_scroll(const Box& box);

// What was last set, brought within what is now possible. Zero for any other box.
Point scroll_offset(const Box& box);

// The nearest box that scrolls this one. Null only for the viewport's, and for what is fixed to it.
const Box* scroller_of(const Box& box);

// A plain value, so that the compositor can keep a box stuck while the main thread is busy.
struct StickyConstraint {
  static std::optional<StickyConstraint> of(const Box& box);

  Point shift(Point scroll_offset) const;

  // In the document's coordinates, with nothing scrolled.
  Rect box;
  Rect bounds;  // The box never leaves this, its containing block.
  Rect port;    // The scrollport less the insets. A side with no inset is far away.
};

// From the box's own coordinates to the viewport's.
Affine to_viewport(const Box& box);

std::vector<Rect> client_rects(const Box& box);

// A part of the box, cut by the boxes that clip it below `root`. Nothing if it lies outside one of them.
std::optional<Rect> clipped_client_rect(const Box& box, const Rect& part, const Box* root);

// Unlike Rect::intersection(), it counts rectangles that only touch.
std::optional<Rect> overlap(const Rect& one, const Rect& other);

}  // namespace bulkhead::layout
