#include "renderer-process/canvas/path_builder.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bulkhead::canvas {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// Sums of coordinates this large stay finite as floats.
constexpr double kLargestCoordinate = 1e30;

// A path holds floats, so a corner that turns by less than this many radians counts as straight.
constexpr double kPrecision = 1e-6;

float narrowed(double value) {
  return static_cast<float>(value < kLargestCoordinate ? std::max(value, -kLargestCoordinate)
                                                       : kLargestCoordinate);
}

// From `start` to `end` in the direction of growing angles. Ends that are whole turns apart give a circle.
double sweep_between(double start, double end) {
  return end >= start ? std::min(end - start, kTurn) : kTurn - std::fmod(start - end, kTurn);
}

}  // namespace

Point PathBuilder::map(double x, double y) const {
  return {narrowed(transform_.a * x + transform_.c * y + transform_.e),
          narrowed(transform_.b * x + transform_.d * y + transform_.f)};
}

void PathBuilder::quadratic_to(double control_x, double control_y, double x, double y) {
  path_.quadratic_to(map(control_x, control_y), map(x, y));
}

void PathBuilder::cubic_to(double x1, double y1, double x2, double y2, double x, double y) {
  path_.cubic_to(map(x1, y1), map(x2, y2), map(x, y));
}

// Each curve is an eighth of a turn at most, which keeps a circle that fills the screen within a hundredth of
// a pixel.
void PathBuilder::arc(const Ellipse& ellipse, double start, double end, bool is_counterclockwise) {
  const double sweep = is_counterclockwise ? -sweep_between(end, start) : sweep_between(start, end);
  start = std::fmod(start, kTurn);
  const double sine = std::sin(ellipse.rotation);
  const double cosine = std::cos(ellipse.rotation);
  // The point at `angle`, moved by `along` in the direction of the tangent.
  const auto at = [&](double angle, double along) {
    const double x = ellipse.radius_x * (std::cos(angle) - along * std::sin(angle));
    const double y = ellipse.radius_y * (std::sin(angle) + along * std::cos(angle));
    return map(ellipse.x + x * cosine - y * sine, ellipse.y + x * sine + y * cosine);
  };
  if (path_.empty() || path_.current_point() != at(start, 0)) path_.line_to(at(start, 0));
  if (!(std::abs(sweep) > 0)) return;
  const int count = static_cast<int>(std::ceil(std::abs(sweep) / (kTurn / 8)));
  const double step = sweep / count;
  const double handle = 4.0 / 3 * std::tan(step / 4);
  for (int part = 0; part < count; ++part) {
    const double from = start + part * step;
    const bool closes_circle = part + 1 == count && std::abs(sweep) == kTurn;
    path_.cubic_to(at(from, handle), at(from + step, -handle), at(closes_circle ? start : from + step, 0));
  }
}

// https://html.spec.whatwg.org/multipage/canvas.html#dom-context-2d-arcto
void PathBuilder::arc_to(double x1, double y1, double x2, double y2, double radius) {
  if (path_.empty()) return move_to(x1, y1);
  const std::optional<Affine> inverse = transform_.inverse();
  if (!inverse || path_.current_point() == map(x1, y1)) return line_to(x1, y1);
  const Point from = inverse->map(path_.current_point());
  const double incoming = std::atan2(y1 - from.y, x1 - from.x);
  const double turn = std::remainder(std::atan2(y2 - y1, x2 - x1) - incoming, kTurn);
  if (radius == 0 || (x1 == x2 && y1 == y2) || !(std::abs(std::sin(turn)) > kPrecision))
    return line_to(x1, y1);

  const double to_corner = radius * std::tan(std::abs(turn) / 2);
  const double start = incoming - std::copysign(kTurn / 4, turn);
  arc({x1 - to_corner * std::cos(incoming) - radius * std::cos(start),
       y1 - to_corner * std::sin(incoming) - radius * std::sin(start), radius, radius},
      start, start + turn, turn < 0);
}

void PathBuilder::rect(double x, double y, double width, double height) {
  move_to(x, y);
  line_to(x + width, y);
  line_to(x + width, y + height);
  line_to(x, y + height);
  path_.close();
}

// https://html.spec.whatwg.org/multipage/canvas.html#dom-context-2d-roundrect
void PathBuilder::round_rect(double x, double y, double width, double height, std::array<Size, 4> radii) {
  const Size size{narrowed(std::abs(width)), narrowed(std::abs(height))};
  float scale = 1;
  const auto fit = [&](float side, float needed) {
    if (needed > 0) scale = std::min(scale, side / needed);
  };
  fit(size.width, radii[0].width + radii[1].width);
  fit(size.height, radii[1].height + radii[2].height);
  fit(size.width, radii[2].width + radii[3].width);
  fit(size.height, radii[3].height + radii[0].height);
  for (Size& radius : radii) {
    radius = {radius.width * scale, radius.height * scale};
  }
  path::Path shape;
  shape.add_rounded_rect(Rect::at({}, size), radii);
  // A negative side mirrors the shape, and so its direction too.
  path_.add_path(shape, transform_ * Affine{width < 0 ? -1.0 : 1, 0, 0, height < 0 ? -1.0 : 1, x, y});
  move_to(x, y);
}

}  // namespace bulkhead::canvas
