#include "renderer-process/svg/shapes.h"

#include <algorithm>
#include <array>
#include <memory>

#include "renderer-process/path/path_data.h"
#include "renderer-process/style/element_data.h"

namespace bulkhead::svg {
namespace {

// A line with more dashes than this is drawn solid. They would be too small to see, and each takes time.
constexpr double kMostDashes = 100'000;

// All that an outline is made from.
struct Geometry {
  bool operator==(const Geometry&) const = default;

  dom::Name data;  // Of a path, a polyline or a polygon.
  Rect rect;       // A line runs from its origin to the far corner, and an ellipse is centred on its origin.
  Size radii;
};

struct KeptOutline final : dom::RenderingData {
  Geometry geometry;
  Outline outline;
};

// A radius that is `auto` takes the other's value.
Size radii_of(const Lengths& lengths) {
  const std::optional<float> x = lengths.style.rx().try_resolve(lengths.base(Axis::x));
  const std::optional<float> y = lengths.style.ry().try_resolve(lengths.base(Axis::y));
  return {std::max(x.value_or(y.value_or(0)), 0.0F), std::max(y.value_or(x.value_or(0)), 0.0F)};
}

Geometry geometry_of(const dom::Element& shape, const Lengths& lengths) {
  const dom::Name& tag = shape.local_name();
  if (tag == "rect"_name) return {{}, rect_of(shape, lengths), radii_of(lengths)};
  if (tag == "line"_name) {
    const Point from = lengths.read_point(shape, "x1"_name, "y1"_name);
    const Point by = lengths.read_point(shape, "x2"_name, "y2"_name) - from;
    return {{}, {from.x, from.y, by.x, by.y}};
  }
  if (tag == "circle"_name || tag == "ellipse"_name) {
    const float radius = lengths.resolve(lengths.style.r(), Axis::diagonal);
    return {{},
            Rect::at(lengths.read_point(shape, "cx"_name, "cy"_name), {}),
            tag == "circle"_name ? Size{radius, radius} : radii_of(lengths)};
  }
  const dom::Name* data = shape.attribute(tag == "path"_name ? "d"_name : "points"_name);
  return {data != nullptr ? *data : dom::Name()};
}

path::Path path_through(std::string_view points, bool is_closed) {
  path::Path path;
  path::NumberScanner scanner(points);
  while (!path.is_full()) {
    const std::optional<float> x = scanner.number();
    const std::optional<float> y = scanner.number();
    if (!x || !y) break;
    path.line_to({*x, *y});
  }
  if (is_closed) path.close();
  return path;
}

Outline make_outline(const dom::Name& tag, const Geometry& geometry) {
  const auto& [data, rect, radii] = geometry;
  path::Path path;
  if (tag == "rect"_name) {
    const Size corner{std::min(radii.width, rect.width / 2), std::min(radii.height, rect.height / 2)};
    if (!rect.is_empty())
      corner.width > 0 && corner.height > 0
          ? path.add_rounded_rect(rect, std::array{corner, corner, corner, corner})
          : path.add_rect(rect);
    return {display::share(std::move(path)), rect};
  }
  if (tag == "circle"_name || tag == "ellipse"_name) {
    if (radii.width > 0 && radii.height > 0) path.add_ellipse(rect.origin(), radii);
    return {display::share(std::move(path)),
            {rect.x - radii.width, rect.y - radii.height, 2 * radii.width, 2 * radii.height}};
  }
  if (tag == "line"_name) {
    path.move_to(rect.origin());
    path.line_to({rect.right(), rect.bottom()});
  } else {
    path = tag == "path"_name ? path::parse_path_data(data).path : path_through(data, tag == "polygon"_name);
  }
  const Rect bounds = path::bounds_of(path);
  return {display::share(std::move(path)), bounds};
}

}  // namespace

bool is_shape(const dom::Element& element) {
  const dom::Name& tag = element.local_name();
  return element.is_svg() &&
         (tag == "path"_name || tag == "rect"_name || tag == "circle"_name || tag == "line"_name ||
          tag == "ellipse"_name || tag == "polyline"_name || tag == "polygon"_name);
}

Outline outline_of(dom::Element& shape, const Lengths& lengths) {
  std::unique_ptr<dom::RenderingData>& slot = style::ElementData::of(shape).resource();
  if (!slot) slot = std::make_unique<KeptOutline>();
  auto& kept = static_cast<KeptOutline&>(*slot);
  if (Geometry geometry = geometry_of(shape, lengths); !kept.outline.path || geometry != kept.geometry) {
    kept.outline = make_outline(shape.local_name(), geometry);
    kept.geometry = std::move(geometry);
  }
  return kept.outline;
}

Rect rect_of(const dom::Element& element, const Lengths& lengths) {
  const auto side = [&](const style::Length& styled, const dom::Name& name, Axis axis) {
    return std::max(
        styled.is_length() ? lengths.resolve(styled, axis) : lengths.read(element, name, axis).value_or(0),
        0.0F);
  };
  return Rect::at(
      lengths.read_point(element, "x"_name, "y"_name),
      {side(lengths.style.width, "width"_name, Axis::x), side(lengths.style.height, "height"_name, Axis::y)});
}

path::Stroke stroke_of(const Lengths& lengths) {
  const style::ComputedStyle& style = lengths.style;
  return {std::max(lengths.resolve(style.stroke_width(), Axis::diagonal), 0.0F), style.stroke_linecap(),
          style.stroke_linejoin(), std::max(style.stroke_miterlimit(), 1.0F)};
}

void add_dashes(path::Stroke& stroke, const dom::Element& element, const path::Path* outline,
                const Lengths& lengths) {
  const std::span<const style::Dash> dashes = lengths.style.stroke_dasharray().items();
  if (dashes.empty()) return;
  // The outlines of a run of glyphs are taken to be this long.
  constexpr double kTextLengthInEms = 1000;
  const double length =
      outline != nullptr ? path::length_of(*outline) : kTextLengthInEms * lengths.style.font_size.px;
  const float declared = outline != nullptr ? read_number(element, "pathLength"_name).value_or(0) : 0;
  const auto scaled = [&](const style::Length& size) {
    const double pixels = lengths.resolve(size, Axis::diagonal) * (declared > 0 ? length / declared : 1);
    return static_cast<float>(std::clamp<double>(pixels, -style::kLongestLength, style::kLongestLength));
  };
  double period = 0;
  for (const style::Dash& dash : dashes) {
    period += stroke.dashes.emplace_back(std::max(scaled(dash.length), 0.0F));
  }
  stroke.dash_offset = scaled(lengths.style.stroke_dashoffset());
  if (!(length * static_cast<double>(dashes.size()) < kMostDashes * period)) stroke.dashes.clear();
}

}  // namespace bulkhead::svg
