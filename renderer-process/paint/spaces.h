// Adds to a display list the spaces through which a box and its contents are seen.
#pragma once

#include <vector>

#include "renderer-process/display/display_list.h"
#include "renderer-process/layout/box.h"

namespace bulkhead::paint {

class SpaceBuilder {
 public:
  explicit SpaceBuilder(std::vector<display::Space>& spaces) : spaces_(spaces) {}

  display::SpaceIndex add_clip(display::SpaceIndex parent, const display::RoundedRect& shape);

  // These give `parent` if the box needs nothing. `origin` is that of the box's own coordinates.
  display::SpaceIndex add_movement(display::SpaceIndex parent, const layout::Box& box, Point origin);
  display::SpaceIndex add_opacity(display::SpaceIndex parent, const layout::Box& box);
  display::SpaceIndex add_overflow(display::SpaceIndex parent, const layout::Box& box, Point origin);

 private:
  display::SpaceIndex add(display::Space space);

  std::vector<display::Space>& spaces_;
};

// It is painted as a whole, at its place in the z-order.
bool is_stacking_context(const layout::Box& box);

}  // namespace bulkhead::paint
