// What a shape is filled or stroked with:
// https://html.spec.whatwg.org/multipage/canvas.html#fill-and-stroke-styles. It belongs to one thread.
#pragma once

#include <cairo.h>

#include <memory>
#include <variant>
#include <vector>

#include "renderer-process/canvas/snapshot.h"
#include "renderer-process/display/image.h"

namespace bulkhead::canvas {

// Cairo's cost for a gradient grows with the square of its stops. A heat map's palette has 256.
inline constexpr std::size_t kMostColorStops = 10'000;

struct Gradient {
  enum class Kind { linear, radial, conic };

  struct Circle {
    bool operator==(const Circle&) const = default;

    double x = 0;
    double y = 0;
    double radius = 0;
  };

  // Behind any others at that offset.
  void add_stop(float offset, display::Color color);

  Kind kind = Kind::linear;
  Circle start;
  Circle end;
  double angle = 0;  // Of a conic gradient, which goes around `start`.
  std::vector<display::GradientStop> stops;
};

struct Pattern {
  std::shared_ptr<const display::Image> image;
  Size size;
  bool repeats_x = true;
  bool repeats_y = true;
  Affine transform;
};

// Scripts can still change a gradient or a pattern once it is in use.
using PaintStyle =
    std::variant<display::Color, std::shared_ptr<const Gradient>, std::shared_ptr<const Pattern>>;

struct SourceOptions {
  Affine to_device;
  ColorSpace color_space;
  cairo_filter_t filter;
  double alpha;  // A pattern ignores it.
};

// Makes `style` the context's source, and `to_device` its matrix. It may narrow the clip.
void set_source(cairo_t* context, const PaintStyle& style, const SourceOptions& options);

// Makes `part` of the bitmap, in whole pixels, the source. The current coordinates are the bitmap's, and the
// pattern keeps the bitmap alive.
void set_bitmap_source(cairo_t* context, const std::shared_ptr<const display::Bitmap>& bitmap,
                       const Rect& part, cairo_extend_t extend, cairo_filter_t filter);

}  // namespace bulkhead::canvas
