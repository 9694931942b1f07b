// The one Gaussian blur, for shadows and filters. Any thread.
#pragma once

#include <cairo.h>

namespace bulkhead::raster {

// How many pixels a blur with this standard deviation spreads to each side.
int blur_reach(float deviation);

// Blurs an A8 or ARGB32 image surface in place. What lies beyond its edges counts as transparent. The time
// that it takes depends on the area alone.
void blur(cairo_surface_t* image, float deviation_x, float deviation_y);

}  // namespace bulkhead::raster
