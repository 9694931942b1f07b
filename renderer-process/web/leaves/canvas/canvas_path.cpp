#include "renderer-process/web/leaves/canvas/canvas_path.h"

#include <fmt/core.h>

#include "renderer-process/canvas/path_builder.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/path/path_data.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/geometry/dom_matrix.h"
#include "renderer-process/web/leaves/geometry/dom_point.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using Radius = std::variant<double, DomPointInit>;
using Radii = std::variant<double, DomPointInit, std::vector<Radius>>;

void check_has_room(CanvasPath& self) {
  if (self.outline.is_full())
    throw js::range_error(fmt::format("a path may have {} segments", path::kMostSegments));
  self.set_outside_bytes(self.outline.bytes());
}

canvas::PathBuilder builder_of(CanvasPath& self) {
  check_has_room(self);
  return {self.outline, self.transform()};
}

// A method whose arguments are all coordinates.
template <typename... Numbers>
auto path_method(void (canvas::PathBuilder::*add)(Numbers...)) {
  return [add](CanvasPath& self, Numbers... numbers) {
    if (are_finite({numbers...})) (builder_of(self).*add)(numbers...);
  };
}

void check_radius(double radius) {
  if (radius < 0) throw js::dom_exception("IndexSizeError", "the radius is negative");
}

void add_ellipse(CanvasPath& self, double x, double y, double radius_x, double radius_y, double rotation,
                 double start, double end, std::optional<bool> is_counterclockwise) {
  if (!are_finite({x, y, radius_x, radius_y, rotation, start, end})) return;
  check_radius(std::min(radius_x, radius_y));
  builder_of(self).arc({x, y, radius_x, radius_y, rotation}, start, end, is_counterclockwise.value_or(false));
}

void add_arc_to(CanvasPath& self, double x1, double y1, double x2, double y2, double radius) {
  if (!are_finite({x1, y1, x2, y2, radius})) return;
  check_radius(radius);
  builder_of(self).arc_to(x1, y1, x2, y2, radius);
}

std::vector<Radius> list_of(const Radii& radii) {
  if (const auto* number = std::get_if<double>(&radii)) return {*number};
  if (const auto* point = std::get_if<DomPointInit>(&radii)) return {*point};
  return std::get<std::vector<Radius>>(radii);
}

void add_round_rect(CanvasPath& self, double x, double y, double width, double height,
                    const std::optional<Radii>& given) {
  constexpr double kLargestRadius = 1e30;  // It stays finite as a float.
  if (!are_finite({x, y, width, height})) return;
  const std::vector<Radius> list = list_of(given.value_or(0.0));
  if (list.empty() || list.size() > 4) throw js::range_error("a rounded rectangle takes one to four radii");
  std::vector<Size> radii;
  for (const Radius& radius : list) {
    const auto* number = std::get_if<double>(&radius);
    const DomPointInit both =
        number != nullptr ? DomPointInit{*number, *number} : std::get<DomPointInit>(radius);
    if (!are_finite({both.x, both.y})) return;
    if (both.x < 0 || both.y < 0) throw js::range_error("a radius is negative");
    radii.push_back({static_cast<float>(std::min(both.x, kLargestRadius)),
                     static_cast<float>(std::min(both.y, kLargestRadius))});
  }
  // As in `border-radius`, a corner that is left out is like its opposite.
  while (radii.size() < 4) {
    radii.push_back(radii[radii.size() == 1 ? 0 : radii.size() - 2]);
  }
  builder_of(self).round_rect(x, y, width, height, {radii[0], radii[1], radii[2], radii[3]});
}

js::Root<Path2d> construct_path(const std::optional<std::variant<js::Root<Path2d>, std::string>>& source) {
  js::Root<Path2d> made = js::make<Path2d>();
  if (!source) return made;
  const auto* data = std::get_if<std::string>(&*source);
  made->outline = data != nullptr ? path::parse_path_data(*data).path : std::get<0>(*source)->outline;
  check_has_room(*made);
  return made;
}

void add_other_path(Path2d& self, Path2d& other, const DomMatrix2dInit& transform) {
  const Affine matrix = transform.to_affine();
  if (!are_finite({matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f})) return;
  self.outline.add_path(other.outline, matrix);
  check_has_room(self);
}

}  // namespace

void bind_canvas_path() {
  using canvas::PathBuilder;
  js::Binder<CanvasPath>(0)
      .kind(js::Interface::Kind::mixin)
      .method("closePath", [](CanvasPath& self) { self.outline.close(); })
      .method("moveTo", path_method(&PathBuilder::move_to))
      .method("lineTo", path_method(&PathBuilder::line_to))
      .method("quadraticCurveTo", path_method(&PathBuilder::quadratic_to))
      .method("bezierCurveTo", path_method(&PathBuilder::cubic_to))
      .method("rect", path_method(&PathBuilder::rect))
      .method("roundRect", add_round_rect)
      .method("arcTo", add_arc_to)
      .method("ellipse", add_ellipse)
      .method("arc", [](CanvasPath& self, double x, double y, double radius, double start, double end,
                        std::optional<bool> is_counterclockwise) {
        add_ellipse(self, x, y, radius, radius, 0, start, end, is_counterclockwise);
      });
  js::Binder<Path2d>(kWeb).constructor(construct_path).method("addPath", add_other_path);
}

}  // namespace bulkhead::web
