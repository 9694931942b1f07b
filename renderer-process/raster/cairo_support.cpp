#include "renderer-process/raster/cairo_support.h"

#include <cmath>

namespace bulkhead::raster {
namespace {

// How far from a corner the control points of its Bézier curve are, for a quarter of an ellipse.
constexpr float kControlDistance = 0.44772F;

void add_corner(cairo_t* context, Point from, Point corner, Point to) {
  const auto control = [&](Point end) {
    return corner + Point{(end.x - corner.x) * kControlDistance, (end.y - corner.y) * kControlDistance};
  };
  ::cairo_line_to(context, from.x, from.y);
  ::cairo_curve_to(context, control(from).x, control(from).y, control(to).x, control(to).y, to.x, to.y);
}

}  // namespace

Owned<cairo_surface_t> surface_over(const std::uint32_t* pixels, Size size) {
  auto* bytes = reinterpret_cast<unsigned char*>(const_cast<std::uint32_t*>(pixels));
  const auto width = static_cast<int>(size.width);
  return Owned<cairo_surface_t>(
      ::cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, width, static_cast<int>(size.height),
                                            width * static_cast<int>(sizeof *pixels)));
}

void set_color(cairo_t* context, const display::Color& color, float opacity) {
  ::cairo_set_source_rgba(context, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                          color.alpha * opacity);
}

void set_matrix(cairo_t* context, const Affine& matrix) {
  const cairo_matrix_t converted{matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f};
  ::cairo_set_matrix(context, &converted);
}

void add_shape(cairo_t* context, const display::RoundedRect& shape) {
  if (!shape.is_rounded()) {
    // Cairo's fixed-point coordinates overflow at eight million.
    const Rect near = shape.rect.intersection(visible_area(context).outset(1 << 12));
    return ::cairo_rectangle(context, near.x, near.y, near.width, near.height);
  }
  const auto& [top_left, top_right, bottom_right, bottom_left] = shape.radii;
  const float left = shape.rect.x;
  const float top = shape.rect.y;
  const float right = shape.rect.right();
  const float bottom = shape.rect.bottom();
  ::cairo_new_sub_path(context);
  add_corner(context, {left, top + top_left.height}, {left, top}, {left + top_left.width, top});
  add_corner(context, {right - top_right.width, top}, {right, top}, {right, top + top_right.height});
  add_corner(context, {right, bottom - bottom_right.height}, {right, bottom},
             {right - bottom_right.width, bottom});
  add_corner(context, {left + bottom_left.width, bottom}, {left, bottom},
             {left, bottom - bottom_left.height});
  ::cairo_close_path(context);
}

void clip_to(cairo_t* context, const display::RoundedRect& shape) {
  add_shape(context, shape);
  ::cairo_clip(context);
}

bool stretch(cairo_pattern_t* pattern, Size natural, const Rect& area) {
  const double x_scale = natural.width / area.width;
  const double y_scale = natural.height / area.height;
  if (!std::isnormal(x_scale * y_scale)) return false;
  const cairo_matrix_t matrix{x_scale, 0, 0, y_scale, -area.x * x_scale, -area.y * y_scale};
  ::cairo_pattern_set_matrix(pattern, &matrix);
  return true;
}

// A pattern in error would spoil the context for every later drawing.
void fill_with(cairo_t* context, const display::RoundedRect& shape, cairo_pattern_t* pattern, bool repeats) {
  if (::cairo_pattern_status(pattern) != CAIRO_STATUS_SUCCESS) return;
  ::cairo_pattern_set_extend(pattern, repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD);
  ::cairo_set_source(context, pattern);
  add_shape(context, snapped(shape));
  ::cairo_fill(context);
}

Rect visible_area(cairo_t* context) {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
  ::cairo_clip_extents(context, &left, &top, &right, &bottom);
  return Rect::between(static_cast<float>(left), static_cast<float>(top), static_cast<float>(right),
                       static_cast<float>(bottom));
}

Rect snapped(const Rect& rect) {
  Rect whole = Rect::between(std::round(rect.x), std::round(rect.y), std::round(rect.right()),
                             std::round(rect.bottom()));
  if (rect.is_empty()) return whole;
  whole.width = std::max(whole.width, 1.0F);
  whole.height = std::max(whole.height, 1.0F);
  return whole;
}

display::RoundedRect snapped(display::RoundedRect shape) {
  shape.rect = snapped(shape.rect);
  return shape;
}

Affine snapped(Affine matrix) {
  if (!matrix.is_translation()) return matrix;
  return {.e = std::round(matrix.e), .f = std::round(matrix.f)};
}

Rect enclosing(const Rect& rect) {
  if (rect.is_empty()) return {};
  return Rect::between(std::floor(rect.x), std::floor(rect.y), std::ceil(rect.right()),
                       std::ceil(rect.bottom()));
}

}  // namespace bulkhead::raster
