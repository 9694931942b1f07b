// What `save()` keeps, apart from the text's style:
// https://html.spec.whatwg.org/multipage/canvas.html#the-canvas-state. It is a plain value, cheap to copy.
#pragma once

#include <cairo.h>

#include <memory>
#include <optional>
#include <vector>

#include "renderer-process/canvas/paint_style.h"
#include "renderer-process/display/effects.h"
#include "renderer-process/path/measures.h"

namespace bulkhead::canvas {

// Every drawing operation pays for each of them. Rectangles along the axes do not count.
inline constexpr std::size_t kMostClipPaths = 1024;

// The intersection of a rectangle and some paths, in the canvas's pixels.
class Clip {
 public:
  // False if there are too many paths.
  bool add(path::Path outline, path::FillRule rule);

  bool is_everything() const { return !rect_ && shapes_.empty(); }
  void apply(cairo_t* context) const;

 private:
  struct Shape {
    bool operator==(const Shape&) const = default;

    path::Path outline;
    path::FillRule rule;
  };

  std::optional<Rect> rect_;
  std::vector<std::shared_ptr<const Shape>> shapes_;
};

// Scripts read these back, so they keep a double's precision.
struct LineStyle {
  double width = 1;
  path::LineCap cap = path::LineCap::butt;
  path::LineJoin join = path::LineJoin::miter;
  double miter_limit = 10;
  std::vector<double> dashes;
  double dash_offset = 0;
};

struct ShadowStyle {
  bool is_visible() const { return color.is_visible() && (blur > 0 || offset_x != 0 || offset_y != 0); }

  display::Color color;
  double blur = 0;
  double offset_x = 0;
  double offset_y = 0;
};

enum class SmoothingQuality { low, medium, high };

struct DrawingState {
  Affine transform;
  Clip clip;
  PaintStyle fill = display::kBlack;
  PaintStyle stroke = display::kBlack;
  LineStyle line;
  ShadowStyle shadow;
  double alpha = 1;
  cairo_operator_t composite = CAIRO_OPERATOR_OVER;
  std::shared_ptr<const display::Filter> filter;
  bool smooths_images = true;
  SmoothingQuality smoothing = SmoothingQuality::low;
};

}  // namespace bulkhead::canvas
