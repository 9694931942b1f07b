#include "renderer-process/raster/cairo_support.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace bulkhead::raster {
namespace {

// How far from a corner the control points of its Bézier curve are, for a quarter of an ellipse.
constexpr float kControlDistance = 0.44772F;

// Cairo's fixed-point coordinates overflow at eight million.
constexpr double kFarthestCoordinate = 1 << 21;

constexpr float kMostOffscreenPixels = static_cast<float>(1 << 25);

void add_corner(cairo_t* context, Point from, Point corner, Point to) {
  const auto control = [&](Point end) {
    return corner + Point{(end.x - corner.x) * kControlDistance, (end.y - corner.y) * kControlDistance};
  };
  ::cairo_line_to(context, from.x, from.y);
  ::cairo_curve_to(context, control(from).x, control(from).y, control(to).x, control(to).y, to.x, to.y);
}

}  // namespace

Offscreen::Offscreen(const Rect& area, cairo_format_t format) {
  if (!area.is_empty() && area.width * area.height <= kMostOffscreenPixels) area_ = area;
  surface_.reset(
      ::cairo_image_surface_create(format, static_cast<int>(area_.width), static_cast<int>(area_.height)));
  if (::cairo_surface_status(surface()) != CAIRO_STATUS_SUCCESS) area_ = {};
  ::cairo_surface_set_device_offset(surface(), -area_.x, -area_.y);
  context_.reset(::cairo_create(surface()));
}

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

Affine matrix_of(cairo_t* context) {
  cairo_matrix_t matrix;
  ::cairo_get_matrix(context, &matrix);
  return {matrix.xx, matrix.yx, matrix.xy, matrix.yy, matrix.x0, matrix.y0};
}

void set_operator(cairo_t* context, display::Operator op) {
  constexpr cairo_operator_t kOperators[] = {
      CAIRO_OPERATOR_OVER,   CAIRO_OPERATOR_IN,     CAIRO_OPERATOR_OUT,      CAIRO_OPERATOR_ATOP,
      CAIRO_OPERATOR_XOR,    CAIRO_OPERATOR_ADD,    CAIRO_OPERATOR_MULTIPLY, CAIRO_OPERATOR_SCREEN,
      CAIRO_OPERATOR_DARKEN, CAIRO_OPERATOR_LIGHTEN};
  ::cairo_set_operator(context, kOperators[static_cast<std::size_t>(op)]);
}

void set_fill_rule(cairo_t* context, path::FillRule rule) {
  ::cairo_set_fill_rule(context,
                        rule == path::FillRule::nonzero ? CAIRO_FILL_RULE_WINDING : CAIRO_FILL_RULE_EVEN_ODD);
}

void set_stroke(cairo_t* context, const path::Stroke& stroke) {
  constexpr cairo_line_cap_t kCaps[] = {CAIRO_LINE_CAP_BUTT, CAIRO_LINE_CAP_ROUND, CAIRO_LINE_CAP_SQUARE};
  constexpr cairo_line_join_t kJoins[] = {CAIRO_LINE_JOIN_MITER, CAIRO_LINE_JOIN_ROUND,
                                          CAIRO_LINE_JOIN_BEVEL};
  const Size scale = scale_of(matrix_of(context));
  ::cairo_set_line_width(
      context, std::min<double>(stroke.width, kFarthestCoordinate / std::max(scale.width, scale.height)));
  ::cairo_set_line_cap(context, kCaps[static_cast<std::size_t>(stroke.cap)]);
  ::cairo_set_line_join(context, kJoins[static_cast<std::size_t>(stroke.join)]);
  ::cairo_set_miter_limit(context, stroke.miter_limit);
  std::vector<double> dashes(stroke.dashes.begin(), stroke.dashes.end());
  // Cairo steps through the offset dash by dash. A list of odd length is gone through twice.
  const double period = 2 * std::accumulate(dashes.begin(), dashes.end(), 0.0);
  if (!(period > 0)) return ::cairo_set_dash(context, nullptr, 0, 0);
  ::cairo_set_dash(context, dashes.data(), static_cast<int>(dashes.size()),
                   std::fmod(stroke.dash_offset, period));
}

// The points are mapped here, so that those out of Cairo's range can be brought into it.
void add_path(cairo_t* context, const path::Path& path) {
  const Affine matrix = matrix_of(context);
  const auto within = [](double value) {
    return value < kFarthestCoordinate ? std::max(value, -kFarthestCoordinate) : kFarthestCoordinate;
  };
  const auto x = [&](Point point) { return within(matrix.a * point.x + matrix.c * point.y + matrix.e); };
  const auto y = [&](Point point) { return within(matrix.b * point.x + matrix.d * point.y + matrix.f); };
  ::cairo_identity_matrix(context);
  path.for_each_segment([&](const path::Path::Segment& segment) {
    if (segment.verb == path::Path::Verb::move) return ::cairo_move_to(context, x(segment.to), y(segment.to));
    if (segment.verb == path::Path::Verb::line) return ::cairo_line_to(context, x(segment.to), y(segment.to));
    if (segment.verb == path::Path::Verb::close) return ::cairo_close_path(context);
    ::cairo_curve_to(context, x(segment.control1), y(segment.control1), x(segment.control2),
                     y(segment.control2), x(segment.to), y(segment.to));
  });
  set_matrix(context, matrix);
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

Size scale_of(const Affine& matrix) {
  return {static_cast<float>(std::hypot(matrix.a, matrix.b)),
          static_cast<float>(std::hypot(matrix.c, matrix.d))};
}

Rect enclosing(const Rect& rect) {
  if (rect.is_empty()) return {};
  return Rect::between(std::floor(rect.x), std::floor(rect.y), std::ceil(rect.right()),
                       std::ceil(rect.bottom()));
}

}  // namespace bulkhead::raster
