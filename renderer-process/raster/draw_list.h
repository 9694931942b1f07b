// Draws a display list's items through their spaces. Any thread, with its own context.
#pragma once

#include <memory>
#include <span>

#include "renderer-process/raster/cairo_support.h"
#include "renderer-process/raster/layer_list.h"

namespace bulkhead::raster {

// The items are of one layer, whose coordinates are the context's current ones.
void draw_items(cairo_t* context, const LayerList& layers, std::span<const ItemIndex> items);

// For a list in which nothing scrolls or moves: a mask, a pattern's tile or a vector image.
void draw_list(cairo_t* context, std::shared_ptr<const display::DisplayList> list);

}  // namespace bulkhead::raster
