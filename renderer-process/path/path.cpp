#include "renderer-process/path/path.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bulkhead::path {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

Point between(Point from, Point to, float share) {
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

// From the unit circle to the arc's ellipse.
Affine ellipse_matrix(const Arc& arc) {
  const double sin = std::sin(arc.rotation);
  const double cos = std::cos(arc.rotation);
  return {arc.radii.width * cos,  arc.radii.width * sin, -arc.radii.height * sin,
          arc.radii.height * cos, arc.center.x,          arc.center.y};
}

// The point at `angle`, moved by `along` in the direction of the unit circle's tangent.
Point on_ellipse(const Affine& ellipse, double angle, double along = 0) {
  const double x = std::cos(angle) - along * std::sin(angle);
  const double y = std::sin(angle) + along * std::cos(angle);
  return {static_cast<float>(ellipse.a * x + ellipse.c * y + ellipse.e),
          static_cast<float>(ellipse.b * x + ellipse.d * y + ellipse.f)};
}

}  // namespace

void Path::add(Verb verb, std::initializer_list<Point> points) {
  if (verb != Verb::move && (empty() || verbs_.back() == Verb::close))
    move_to(empty() ? *points.begin() : start_);
  if (is_full()) return;
  verbs_.push_back(verb);
  points_.insert(points_.end(), points);
  current_ = points_.back();
  if (verb == Verb::move) start_ = current_;
}

void Path::move_to(Point to) {
  add(Verb::move, {to});
}

void Path::line_to(Point to) {
  add(empty() ? Verb::move : Verb::line, {to});
}

void Path::quadratic_to(Point control, Point to) {
  const Point from = empty() ? control : current_;
  cubic_to(between(from, control, 2.0F / 3), between(to, control, 2.0F / 3), to);
}

void Path::cubic_to(Point control1, Point control2, Point to) {
  add(Verb::curve, {control1, control2, to});
}

void Path::close() {
  if (empty() || is_full() || verbs_.back() == Verb::close) return;
  verbs_.push_back(Verb::close);
  current_ = start_;
}

void Path::add_arc(const Arc& arc) {
  const Point start = on_ellipse(ellipse_matrix(arc), arc.start);
  if (empty() || start != current_) line_to(start);
  add_curves(arc);
}

// A curve of at most a quarter turn is within 0.03% of the ellipse.
void Path::add_curves(const Arc& arc) {
  if (!(std::abs(arc.sweep) > 0)) return;
  const double sweep = std::clamp(arc.sweep, -kTurn, kTurn);
  const int count = std::max(static_cast<int>(std::ceil(std::abs(sweep) / (kTurn / 4) - 1e-4)), 1);
  const double step = sweep / count;
  const double handle = 4.0 / 3 * std::tan(step / 4);
  const Affine ellipse = ellipse_matrix(arc);
  for (int part = 0; part < count; ++part) {
    const double from = arc.start + part * step;
    add(part + 1 < count ? Verb::arc_part : Verb::curve,
        {on_ellipse(ellipse, from, handle), on_ellipse(ellipse, from + step, -handle),
         on_ellipse(ellipse, from + step)});
  }
}

// https://svgwg.org/svg2-draft/implnote.html#ArcConversionEndpointToCenter, worked on the unit circle.
void Path::arc_to(Size radii, double rotation_degrees, bool is_large, bool is_clockwise, Point to) {
  const Point from = current_;
  if (empty() || radii.width == 0 || radii.height == 0) return line_to(to);
  if (from == to) return;
  const double rotation = rotation_degrees * kTurn / 360;
  const double sin = std::sin(rotation);
  const double cos = std::cos(rotation);
  double rx = std::abs(radii.width);
  double ry = std::abs(radii.height);
  const double half_x = (static_cast<double>(from.x) - to.x) / 2;
  const double half_y = (static_cast<double>(from.y) - to.y) / 2;
  double x = (cos * half_x + sin * half_y) / rx;
  double y = (cos * half_y - sin * half_x) / ry;
  if (const double growth = std::hypot(x, y); growth > 1) {
    rx *= growth;
    ry *= growth;
    x /= growth;
    y /= growth;
  }
  const double to_center =
      (is_large == is_clockwise ? -1 : 1) * std::sqrt(std::max(1 / (x * x + y * y) - 1, 0.0));
  const double cx = to_center * y;
  const double cy = -to_center * x;
  const double start = std::atan2(y - cy, x - cx);
  double sweep = std::atan2(-y - cy, -x - cx) - start;
  if (is_clockwise && sweep < 0) sweep += kTurn;
  if (!is_clockwise && sweep > 0) sweep -= kTurn;
  if (sweep == 0 && is_large) sweep = is_clockwise ? kTurn : -kTurn;
  if (!(std::abs(sweep) > 0)) return line_to(to);
  const Point center{static_cast<float>(cos * rx * cx - sin * ry * cy + to.x + half_x),
                     static_cast<float>(sin * rx * cx + cos * ry * cy + to.y + half_y)};
  add_curves({center, {static_cast<float>(rx), static_cast<float>(ry)}, rotation, start, sweep});
  if (!is_full()) current_ = points_.back() = to;
}

void Path::add_rect(const Rect& rect) {
  move_to(rect.origin());
  line_to({rect.right(), rect.y});
  line_to({rect.right(), rect.bottom()});
  line_to({rect.x, rect.bottom()});
  close();
}

void Path::add_rounded_rect(const Rect& rect, std::span<const Size, 4> radii) {
  const auto add_corner = [&](Point from, Size radius, Point to) {
    line_to(from);
    arc_to(radius, 0, false, true, to);
  };
  const float right = rect.right();
  const float bottom = rect.bottom();
  move_to({rect.x + radii[0].width, rect.y});
  add_corner({right - radii[1].width, rect.y}, radii[1], {right, rect.y + radii[1].height});
  add_corner({right, bottom - radii[2].height}, radii[2], {right - radii[2].width, bottom});
  add_corner({rect.x + radii[3].width, bottom}, radii[3], {rect.x, bottom - radii[3].height});
  add_corner({rect.x, rect.y + radii[0].height}, radii[0], {rect.x + radii[0].width, rect.y});
  close();
}

void Path::add_ellipse(Point center, Size radii) {
  move_to(center + Point{radii.width, 0});
  add_curves({.center = center, .radii = radii, .sweep = kTurn});
  close();
}

void Path::add_path(const Path& other, const Affine& transform) {
  Path moved = other;
  moved.transform(transform);
  moved.for_each_segment([this](const Segment& segment) {
    if (segment.verb == Verb::close) return close();
    if (segment.is_curve()) return add(segment.verb, {segment.control1, segment.control2, segment.to});
    add(segment.verb, {segment.to});
  });
}

void Path::transform(const Affine& matrix) {
  for (Point& point : points_) {
    point = matrix.map(point);
  }
  start_ = matrix.map(start_);
  current_ = matrix.map(current_);
}

}  // namespace bulkhead::path
