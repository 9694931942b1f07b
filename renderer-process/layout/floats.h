// The floats of one block formatting context, and the room that they leave:
// https://drafts.csswg.org/css2/#floats
#pragma once

#include <vector>

#include "renderer-process/layout/formatting_contexts.h"

namespace bulkhead::layout {

// A stretch from left to right.
struct Band {
  float left = 0;
  float right = 0;

  bool operator==(const Band&) const = default;
  float width() const { return right - left; }
};

class Floats {
 public:
  std::size_t count() const { return floats_.size(); }
  float bottom() const { return std::max(left_bottom_, right_bottom_); }

  // How far down a box with this `clear` must start. Minus infinity if anywhere will do.
  float clearance(style::Clear clear) const;

  // What is free of `within`, all the way from `top` down by `height`.
  Band free_band(Band within, float top, float height) const;

  // The next place below `top` where a float ends. There must be one.
  float next_bottom(float top) const;

  // Finds its margin box a place, no higher than `top`.
  Point add(const Box& box, Band within, float top);

 private:
  struct Placed {
    Rect rect;
    bool is_left;
    float bottom_so_far;  // The lowest bottom up to this float, for a binary search.
  };

  std::span<const Placed> reaching_below(float top) const;

  std::vector<Placed> floats_;  // Their tops never rise.
  float left_bottom_ = -INFINITY;
  float right_bottom_ = -INFINITY;
};

// A block's view of the floats, in its own coordinates.
class FloatsBeside {
 public:
  FloatsBeside(const Flow& flow, const Interior& interior)
      : flow_(flow), whole_{interior.origin.x, interior.origin.x + interior.width} {}

  Band whole() const { return whole_; }
  Band free_band(float top, float height) const;
  float next_bottom(float top) const {
    return flow_.floats.next_bottom(top + flow_.origin.y) - flow_.origin.y;
  }
  float clearance(style::Clear clear) const { return flow_.floats.clearance(clear) - flow_.origin.y; }

  // For a float that has been laid out.
  void place(Box& box, float top) const;

 private:
  Band shared_band() const { return {whole_.left + flow_.origin.x, whole_.right + flow_.origin.x}; }

  const Flow& flow_;
  Band whole_;
};

}  // namespace bulkhead::layout
