// Runs a filter's steps over pixels. Any thread.
#pragma once

#include "renderer-process/display/effects.h"
#include "renderer-process/raster/cairo_support.h"

namespace bulkhead::raster {

// `to_pixels` maps the filter's lengths to the source's pixels. The result covers the same area.
Offscreen apply_filter(const display::Filter& filter, Offscreen source, const Affine& to_pixels);

}  // namespace bulkhead::raster
