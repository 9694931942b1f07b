// Where each space of a display list is on its surface, at one moment and one set of scroll offsets. They
// belong to the compositor thread.
#pragma once

#include <map>
#include <vector>

#include "renderer-process/display/display_list.h"

namespace bulkhead::compositor {

// How far the user has scrolled. A script's later scroll overrides it.
class ScrollOffsets {
 public:
  Point of(const display::Space& scroller) const;
  // Returns the offset that it ends up with.
  Point set(const display::Space& scroller, Point offset);
  // Forgets the scrollers that have gone.
  void keep_only(const display::DisplayList& list);

 private:
  struct Moved {
    Point offset;
    std::uint32_t generation = 0;
  };

  std::map<display::StableId, Moved> moved_;
};

struct Placement {
  Affine to_surface;
  Rect clip;  // On the surface. It is empty if nothing in the space can be seen or touched.
  Rect near;  // The clip, widened by what may soon come into sight.
  float opacity = 1;
  display::SpaceIndex shaped_clip = 0;  // The nearest clip that is not an upright rectangle, if any.
};

using Placements = std::vector<Placement>;

// The list's viewport in whole pixels, within the limits for a surface.
Size surface_size(const display::DisplayList& list);

Placements place_spaces(const display::DisplayList& list, const ScrollOffsets& offsets, TimePoint time);

// The shape that a clip or a scroller cuts to, in its parent.
display::RoundedRect clip_shape(const display::Space& space);

// Whether a point of the surface is on a rectangle that lies in that space.
bool is_hit(const Placement& placement, const Rect& rect, Point point);

}  // namespace bulkhead::compositor
