// All that one frame shows. If two plans are equal, so are their frames. It belongs to the compositor thread.
//
// Most frames are one plane. What overlaps another process's frame, and is painted after it, goes in a plane
// of its own, so that the browser can put that frame in between.
#pragma once

#include <vector>

#include "ipc/messages/compositor.h"
#include "renderer-process/compositor/scene.h"

namespace bulkhead::compositor {

struct ShapedClip {
  Affine to_surface;
  display::RoundedRect shape;

  bool operator==(const ShapedClip&) const = default;
};

// The part of a layer that is on screen.
struct PlacedLayer {
  Affine to_surface;
  Rect area;  // On the surface, in whole pixels. Nothing is drawn outside it.
  float opacity = 1;
  std::vector<ShapedClip> clips;
  Scene::Tiles tiles;
  std::vector<Rect> thumbs;
  std::size_t slice = 0;  // The index of the plane that it is drawn in.

  bool operator==(const PlacedLayer&) const = default;
};

struct FramePlan {
  Size size;
  bool is_opaque = false;  // There is white behind the background.
  display::Color background;
  std::vector<msg::Slice> slices;
  std::vector<PlacedLayer> layers;

  bool operator==(const FramePlan&) const = default;
};

// The scene has been prepared with these placements.
FramePlan plan_frame(const Scene& scene, const Placements& placements, const ScrollOffsets& offsets,
                     bool is_opaque);

// `buffer` has frame_buffer_bytes() for the plan's size.
void draw_frame(const FramePlan& plan, std::uint32_t* buffer);

}  // namespace bulkhead::compositor
