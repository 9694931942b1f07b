// Turns a display list's drawings into pixels. Each leaves the context as it found it, but for the source.
// Any thread, with its own context.
#pragma once

#include "renderer-process/raster/cairo_support.h"

namespace bulkhead::raster {

void draw(cairo_t* context, const display::Drawing& drawing);

// These have files of their own.
void draw_border(cairo_t* context, const display::Border& border);
void draw_glyphs(cairo_t* context, const display::GlyphRun& run);
void draw_picture(cairo_t* context, const display::Picture& picture);
void draw_shadow(cairo_t* context, const display::Shadow& shadow);
void draw_shape(cairo_t* context, const display::Shape& shape);
void draw_text_shadow(cairo_t* context, const display::TextShadow& shadow);

// Adds the glyphs to the context's path.
void add_outlines(cairo_t* context, const display::GlyphRun& run);

}  // namespace bulkhead::raster
