// Cairo in the display list's terms. Any thread, with its own context.
#pragma once

#include <cairo.h>

#include <cstdint>
#include <memory>

#include "renderer-process/display/effects.h"

namespace bulkhead::raster {

struct CairoDeleter {
  void operator()(cairo_t* context) const { ::cairo_destroy(context); }
  void operator()(cairo_surface_t* surface) const { ::cairo_surface_destroy(surface); }
  void operator()(cairo_pattern_t* pattern) const { ::cairo_pattern_destroy(pattern); }
};

template <typename T>
using Owned = std::unique_ptr<T, CairoDeleter>;

// Puts back the clip, the matrix and the rest when it ends.
class SavedState {
 public:
  explicit SavedState(cairo_t* context) : context_(context) { ::cairo_save(context_); }
  SavedState(const SavedState&) = delete;
  ~SavedState() { ::cairo_restore(context_); }

 private:
  cairo_t* context_;
};

// Transparent pixels, and a context that draws on them. In the coordinates of both, they cover `area`.
class Offscreen {
 public:
  // `area` is in whole pixels.
  explicit Offscreen(const Rect& area, cairo_format_t format = CAIRO_FORMAT_ARGB32);

  // False if the area is empty or too large. Drawing then does nothing.
  bool has_pixels() const { return !area_.is_empty(); }
  const Rect& area() const { return area_; }
  cairo_surface_t* surface() const { return surface_.get(); }
  cairo_t* context() const { return context_.get(); }

 private:
  Rect area_;
  Owned<cairo_surface_t> surface_;
  Owned<cairo_t> context_;
};

// Over ARGB rows without padding, which outlive it.
Owned<cairo_surface_t> surface_over(const std::uint32_t* pixels, Size size);

void set_color(cairo_t* context, const display::Color& color, float opacity = 1);
void set_matrix(cairo_t* context, const Affine& matrix);
Affine matrix_of(cairo_t* context);
void set_operator(cairo_t* context, display::Operator op);
void set_fill_rule(cairo_t* context, path::FillRule rule);
void set_stroke(cairo_t* context, const path::Stroke& stroke);
void add_path(cairo_t* context, const path::Path& path);
void add_shape(cairo_t* context, const display::RoundedRect& shape);
void clip_to(cairo_t* context, const display::RoundedRect& shape);

// Stretches the pattern so that its `natural` size covers `area`. False if that makes it vanish.
bool stretch(cairo_pattern_t* pattern, Size natural, const Rect& area);
void fill_with(cairo_t* context, const display::RoundedRect& shape, cairo_pattern_t* pattern, bool repeats);

// What the clip lets through, in the current coordinates.
Rect visible_area(cairo_t* context);

// To the nearest whole pixels, so that edges are sharp. What is thin does not vanish.
Rect snapped(const Rect& rect);
display::RoundedRect snapped(display::RoundedRect shape);
Affine snapped(Affine matrix);  // Only a translation changes.

// How much it stretches each axis.
Size scale_of(const Affine& matrix);

// The whole pixels that it touches.
Rect enclosing(const Rect& rect);

}  // namespace bulkhead::raster
