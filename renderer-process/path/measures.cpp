#include "renderer-process/path/measures.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace bulkhead::path {
namespace {

using Segment = Path::Segment;
using Verb = Path::Verb;

// A curve is measured as this many chords, which puts a quarter circle's length within 0.003%.
constexpr std::size_t kChordsPerCurve = 64;
// A path of very many curves gets fewer chords for each, so that the work is bounded.
constexpr std::size_t kMostChords = 2 * kMostSegments;

Point along(const Segment& curve, double t) {
  const double s = 1 - t;
  const auto mix = [&](float Point::* axis) {
    return static_cast<float>(s * s * s * curve.from.*axis + 3 * s * s * t * curve.control1.*axis +
                              3 * s * t * t * curve.control2.*axis + t * t * t * curve.to.*axis);
  };
  return {mix(&Point::x), mix(&Point::y)};
}

double distance_between(Point from, Point to) {
  return std::hypot(static_cast<double>(to.x) - from.x, static_cast<double>(to.y) - from.y);
}

float direction(Point vector) {
  return std::atan2(vector.y, vector.x);
}

// Calls `visit(verb, from, to)` for each straight piece, and for each move.
void for_each_chord(const Path& path, const auto& visit) {
  const std::size_t count = std::min(kChordsPerCurve, kMostChords / std::max(path.size(), std::size_t{1}));
  path.for_each_segment([&](const Segment& segment) {
    Point from = segment.from;
    for (std::size_t index = 1; segment.is_curve() && index < count; ++index) {
      const Point to = along(segment, static_cast<double>(index) / static_cast<double>(count));
      visit(segment.verb, from, to);
      from = to;
    }
    visit(segment.verb, from, segment.to);
  });
}

// The points where the curve turns back along one axis, which are the roots of its derivative.
void for_each_extreme(const Segment& curve, float Point::* axis, const auto& visit) {
  const double first = curve.control1.*axis - curve.from.*axis;
  const double second = curve.control2.*axis - curve.control1.*axis;
  const double third = curve.to.*axis - curve.control2.*axis;
  const double a = first - 2 * second + third;
  const double b = 2 * (second - first);
  // This form of the quadratic formula also holds where `a` is zero.
  const double q = -(b + std::copysign(std::sqrt(b * b - 4 * a * first), b)) / 2;
  for (const double t : {a != 0 ? q / a : 0, q != 0 ? first / q : 0}) {
    if (t > 0 && t < 1) visit(along(curve, t));
  }
}

float direction_at_start(const Segment& segment) {
  return direction((segment.control1 != segment.from   ? segment.control1
                    : segment.control2 != segment.from ? segment.control2
                                                       : segment.to) -
                   segment.from);
}

float direction_at_end(const Segment& segment) {
  return direction(segment.to - (segment.control2 != segment.to   ? segment.control2
                                 : segment.control1 != segment.to ? segment.control1
                                                                  : segment.from));
}

float bisect(float in, float out) {
  return in + std::remainder(out - in, 2 * std::numbers::pi_v<float>) / 2;
}

// Positive if the point is to the right of the line, as seen along it. Its size is that of the cross product.
double side_of(Point from, Point to, Point point) {
  return (static_cast<double>(to.x) - from.x) * (static_cast<double>(point.y) - from.y) -
         (static_cast<double>(to.y) - from.y) * (static_cast<double>(point.x) - from.x);
}

// Whether the point is within `half` of the line to either side, and within `beyond` of its ends.
bool is_beside(Point from, Point to, Point point, double half, double beyond) {
  const double length = distance_between(from, to);
  if (length == 0) return false;
  const Point line = to - from;
  const Point offset = point - from;
  const double forwards =
      (static_cast<double>(offset.x) * line.x + static_cast<double>(offset.y) * line.y) / length;
  return forwards >= -beyond && forwards <= length + beyond &&
         std::abs(side_of(from, to, point)) <= half * length;
}

}  // namespace

float Stroke::reach() const {
  return width / 2 * std::max(join == LineJoin::miter ? miter_limit : 1, std::numbers::sqrt2_v<float>);
}

Rect bounds_of(const Path& path) {
  Point least{INFINITY, INFINITY};
  Point most = -least;
  const auto include = [&](Point point) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  };
  path.for_each_segment([&](const Segment& segment) {
    if (segment.verb == Verb::move) return;
    include(segment.from);
    include(segment.to);
    if (!segment.is_curve()) return;
    for_each_extreme(segment, &Point::x, include);
    for_each_extreme(segment, &Point::y, include);
  });
  return least.x <= most.x ? Rect::between(least.x, least.y, most.x, most.y)
                           : Rect::at(path.current_point(), {});
}

double length_of(const Path& path) {
  double length = 0;
  for_each_chord(path, [&](Verb verb, Point from, Point to) {
    if (verb != Verb::move) length += distance_between(from, to);
  });
  return length;
}

PointOnPath point_at(const Path& path, double distance) {
  PointOnPath found{path.current_point()};
  bool is_reached = false;
  for_each_chord(path, [&](Verb verb, Point from, Point to) {
    if (is_reached || verb == Verb::move || from == to) return;
    const double length = distance_between(from, to);
    const auto share = static_cast<float>(std::clamp(distance / length, 0.0, 1.0));
    found = {{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)}, direction(to - from)};
    is_reached = distance <= length;
    distance -= length;
  });
  return found;
}

std::vector<PointOnPath> vertices_of(const Path& path) {
  std::vector<PointOnPath> vertices;
  std::size_t first = 0;  // Of the current subpath.
  Verb previous = Verb::move;
  path.for_each_segment([&](const Segment& segment) {
    if (segment.verb == Verb::move) {
      first = vertices.size();
    } else if (previous != Verb::arc_part) {
      float& radians = vertices.back().radians;
      radians =
          previous == Verb::move ? direction_at_start(segment) : bisect(radians, direction_at_start(segment));
    }
    previous = segment.verb;
    if (segment.verb == Verb::arc_part) return;
    float radians = segment.verb == Verb::move ? 0 : direction_at_end(segment);
    if (segment.verb == Verb::close)
      vertices[first].radians = radians = bisect(radians, vertices[first].radians);
    vertices.push_back({segment.to, radians});
  });
  return vertices;
}

bool fill_contains(const Path& path, FillRule rule, Point point) {
  int winding = 0;
  bool is_on_outline = false;
  const auto cross = [&](Point from, Point to) {
    const double side = side_of(from, to, point);
    is_on_outline |= side == 0 && is_beside(from, to, point, 0, 0);
    if (from.y <= point.y && to.y > point.y && side > 0) ++winding;
    if (from.y > point.y && to.y <= point.y && side < 0) --winding;
  };
  std::optional<Point> start;
  for_each_chord(path, [&](Verb verb, Point from, Point to) {
    if (verb != Verb::move) return cross(from, to);
    if (start) cross(from, *start);
    start = to;
  });
  if (start) cross(path.current_point(), *start);
  return is_on_outline || (rule == FillRule::nonzero ? winding != 0 : winding % 2 != 0);
}

bool stroke_contains(const Path& path, const Stroke& stroke, Point point) {
  const double half = stroke.width / 2;
  bool is_inside = false;
  bool is_first = true;
  for_each_chord(path, [&](Verb verb, Point from, Point to) {
    if (verb != Verb::move && !is_inside) {
      const bool is_round_at_from = !is_first || stroke.cap == LineCap::round;
      const bool is_round_at_to = verb == Verb::close || stroke.cap == LineCap::round;
      is_inside = is_beside(from, to, point, half, stroke.cap == LineCap::square ? half : 0) ||
                  (is_round_at_from && distance_between(from, point) <= half) ||
                  (is_round_at_to && distance_between(to, point) <= half);
    }
    is_first = verb == Verb::move;
  });
  return is_inside;
}

}  // namespace bulkhead::path
