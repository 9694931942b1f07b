#include "renderer-process/display/drawing.h"

namespace bulkhead::display {

bool RoundedRect::contains(Point point) const {
  if (!rect.contains(point)) return false;
  for (std::size_t corner = 0; corner < radii.size(); ++corner) {
    const Size radius = radii[corner];
    const float from_side = corner == 0 || corner == 3 ? point.x - rect.x : rect.right() - point.x;
    const float from_end = corner < 2 ? point.y - rect.y : rect.bottom() - point.y;
    if (from_side >= radius.width || from_end >= radius.height) continue;
    const float x = 1 - from_side / radius.width;
    const float y = 1 - from_end / radius.height;
    if (x * x + y * y > 1) return false;
  }
  return true;
}

RoundedRect RoundedRect::inset(const Edges& by) const {
  const auto shrunk = [](Size radius, float x, float y) {
    const bool stays_round = radius.width > std::max(x, 0.0F) && radius.height > std::max(y, 0.0F);
    return stays_round ? Size{radius.width - x, radius.height - y} : Size{};
  };
  return {rect.inset(by),
          {shrunk(radii[0], by.left, by.top), shrunk(radii[1], by.right, by.top),
           shrunk(radii[2], by.right, by.bottom), shrunk(radii[3], by.left, by.bottom)}};
}

}  // namespace bulkhead::display
