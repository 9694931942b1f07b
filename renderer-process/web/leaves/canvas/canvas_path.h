// What a Path2D and a 2D context have in common:
// https://html.spec.whatwg.org/multipage/canvas.html#canvaspath
#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "renderer-process/js/cell.h"
#include "renderer-process/path/path.h"

namespace bulkhead::web {

// Most of a canvas's methods do nothing if any number is not.
inline bool are_finite(std::initializer_list<double> numbers) {
  return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

struct CanvasPath : js::Cell {
  BULKHEAD_INTERFACE("CanvasPath", nullptr)

  // What points go through as they are added.
  virtual Affine transform() const { return {}; }

  path::Path outline;
};

struct Path2d final : CanvasPath {
  BULKHEAD_INTERFACE("Path2D", &CanvasPath::own_interface)
};

}  // namespace bulkhead::web
