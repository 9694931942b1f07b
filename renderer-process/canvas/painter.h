// Draws on a canvas at once, on the thread that asks:
// https://html.spec.whatwg.org/multipage/canvas.html#drawing-model
#pragma once

#include <functional>

#include "renderer-process/canvas/drawing_state.h"
#include "renderer-process/canvas/surface.h"
#include "renderer-process/canvas/text_line.h"

namespace bulkhead::canvas {

// A path, and what maps it to the canvas's pixels.
struct PlacedPath {
  const path::Path& outline;
  Affine to_device;
};

// With a double's precision, and sides that may be negative.
struct Area {
  path::Path outline() const;

  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

class Painter {
 public:
  Painter(Surface& surface, const DrawingState& state) : surface_(surface), state_(state) {}

  void fill(const PlacedPath& path, path::FillRule rule);
  void stroke(const PlacedPath& path);
  void clear(const Area& area);

  // `from` is in the units of `size`, which is the whole image's.
  void draw_image(const display::Image& image, Size size, Area from, Area to);

  // `placement` maps the line to the current coordinates.
  void fill_text(const TextLine& line, const Affine& placement);
  void stroke_text(const TextLine& line, const Affine& placement);

 private:
  struct Shape {
    std::function<Rect()> bounds;  // In the canvas's pixels. Only shadows and layers need it.
    std::function<void(cairo_t*, double alpha)> draw;
    bool takes_alpha = true;
  };

  void paint(const PaintStyle& style, const std::function<Rect()>& bounds,
             const std::function<void(cairo_t*)>& mark);
  void composite(const Shape& shape);
  void draw_shadow(cairo_t* context, const Shape& shape);
  raster::Offscreen draw_layer(const Shape& shape, const Rect& wanted, float margin,
                               cairo_format_t format) const;
  cairo_filter_t image_filter() const;

  Surface& surface_;
  const DrawingState& state_;
};

// The point is in the canvas's pixels.
bool stroke_contains(const PlacedPath& path, const DrawingState& state, double x, double y);

}  // namespace bulkhead::canvas
