// The ways of arranging a box's children, each in a file of its own. A lay_out_ function places them, sets
// the box's baselines, and gives their height. An _extents function measures them without placing anything.
#pragma once

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

class Floats;

// Counts the lines of a formatting context that has `line-clamp`:
// https://drafts.csswg.org/css-overflow-4/#line-clamp. Later lines are still laid out, and overflow.
struct LineClamp {
  int lines_left = 0;
  Box* last_block = nullptr;  // It holds the last line that is kept.
  Rect last_line;             // In that block's coordinates.
  float bottom = 0;           // Of that line, in the formatting context's.
  bool has_more_lines = false;
};

// Where a block is among the floats of its formatting context.
struct Flow {
  Floats& floats;
  Point origin;  // Of its border box, in the floats' coordinates.
  LineClamp* clamp = nullptr;
};

// Sets the box's size and lays out all that is in it. Its parent gives it its position.
// A block that shares its parent's floats is given `flow`.
void lay_out(Box& box, const Constraints& constraints, const Flow* flow = nullptr);

// The height and baseline that lay_out() would give. The box may be left laid out for other constraints.
Measure measure(Box& box, const Constraints& constraints);

// For a box that is as wide as its content, up to its containing block: a float or an inline block.
void lay_out_shrunk(Box& box, const Containing& containing);

// Once its children are placed: lays out the positioned boxes that it contains, and finds its overflow.
void finish(Box& box);

// For a block in normal flow. `width` is its containing block's.
Stacking stacking_of(const Box& box, float width);

float lay_out_blocks(Box& box, const Interior& interior, const Flow& flow);
float lay_out_lines(Box& box, const Interior& interior, const Flow& flow);
float lay_out_flex(Box& box, const Interior& interior);
float lay_out_grid(Box& box, const Interior& interior);
float lay_out_table(Box& box, const Interior& interior);
float lay_out_frameset(Box& box, const Interior& interior);
void lay_out_islands(Box& box, const Interior& interior);  // See tree/graphics_root.h.
void lay_out_positioned(Box& box, const Box& container);

Extents block_extents(Box& box);
Extents line_extents(Box& box);
Extents flex_extents(Box& box);
Extents grid_extents(Box& box);
Extents table_extents(Box& box);

// Says where a positioned child would have been, in its parent's coordinates.
inline void set_static_position(Box& child, Point position, Point anchor = {}) {
  child.mutable_extras().static_position = position;
  child.mutable_extras().static_anchor = anchor;
}

inline void set_baselines(Box& box, std::optional<float> baseline) {
  box.mutable_state().first_baseline = box.mutable_state().last_baseline = baseline;
}

inline std::optional<float> baseline_in_parent(const Box& child, std::optional<float> baseline) {
  return baseline ? std::optional(child.rect().y + child.content_shift() + *baseline) : std::nullopt;
}

}  // namespace bulkhead::layout
