// The small values that pass between a box and its parent during layout.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "common/geometry.h"

namespace bulkhead::layout {

// Lengths are whole 64ths of a pixel, as in Chromium, so that sums are exact and things that should fit do.
inline float snap(float length) {
  return std::trunc(length * 64) / 64;
}

inline float snap_up(float length) {
  return std::ceil(length * 64) / 64;
}

// What percentages are of. A height may not be known yet.
struct Containing {
  float width = 0;
  std::optional<float> height;

  bool operator==(const Containing&) const = default;
};

struct Limits {
  float least = 0;
  float most = INFINITY;

  bool operator==(const Limits&) const = default;
  float clamp(float size) const { return std::max(least, std::min(size, most)); }
};

// What a parent decides for a box. The sizes are those of its border box.
struct Constraints {
  Containing containing;
  float width = 0;
  std::optional<float> height;
  bool asks_for_content_height = false;  // Its own `height` and limits are then passed over.

  bool operator==(const Constraints&) const = default;
};

// The room for a box's contents.
struct Interior {
  Point origin;
  float width = 0;
  std::optional<float> height;
  Limits height_limits;

  bool operator==(const Interior&) const = default;
  Containing containing() const { return {width, height}; }
  float height_for(float content_height) const {
    return height.value_or(height_limits.clamp(content_height));
  }
};

struct Measure {
  float height = 0;
  std::optional<float> baseline;

  bool operator==(const Measure&) const = default;
};

// The widths with every possible line break taken, and with none.
struct Extents {
  float min = 0;
  float max = 0;

  bool operator==(const Extents&) const = default;
  void include(Extents other) { *this = {std::max(min, other.min), std::max(max, other.max)}; }
  float fit(float available) const { return std::max(min, std::min(available, max)); }
};

// Vertical margins that touch, and so collapse: https://drafts.csswg.org/css2/#collapsing-margins
struct MarginStrut {
  float positive = 0;
  float negative = 0;

  bool operator==(const MarginStrut&) const = default;
  void add(float margin) { *this = {std::max(positive, margin), std::min(negative, margin)}; }
  void add(MarginStrut other) {
    *this = {std::max(positive, other.positive), std::min(negative, other.negative)};
  }
  float sum() const { return positive + negative; }
};

}  // namespace bulkhead::layout
