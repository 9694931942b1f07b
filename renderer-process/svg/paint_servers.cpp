#include "renderer-process/svg/paint_servers.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "renderer-process/paint/effects.h"
#include "renderer-process/svg/scene_painter.h"

namespace bulkhead::svg {
namespace {

// Stops past this are left out. Each shape that uses a gradient holds a copy of them.
constexpr std::size_t kMostStops = 1024;

// A server takes what it lacks from the one that its `href` names, and so on.
class Template {
 public:
  explicit Template(dom::Element& server) {
    const bool is_pattern = server.is_svg("pattern"_name);
    for (dom::Element* next = &server;
         next != nullptr && is_paint_server(*next) && next->is_svg("pattern"_name) == is_pattern &&
         chain_.size() < kDeepestReferences;
         next = paint::referenced_element(*next, href_of(*next))) {
      chain_.push_back(next);
    }
  }

  const dom::Element& holder_of(const dom::Name& name) const {
    return first_that([&](const dom::Element& each) { return each.has_attribute(name); });
  }
  std::string_view text(const dom::Name& name) const { return holder_of(name).attribute_or_empty(name); }

  float length(const dom::Name& name, const Lengths& lengths, Axis axis, float usual_percent = 0) const {
    return lengths.read(holder_of(name), name, axis).value_or(lengths.base(axis) * usual_percent / 100);
  }

  dom::Element& holder_of_content() const {
    return first_that([](const dom::Element& each) { return each.first_element_child() != nullptr; });
  }

 private:
  dom::Element& first_that(const auto& has) const {
    const auto found = std::ranges::find_if(chain_, [&](const dom::Element* each) { return has(*each); });
    return found == chain_.end() ? *chain_[0] : **found;
  }

  std::vector<dom::Element*> chain_;
};

std::vector<display::GradientStop> stops_in(const dom::Element& gradient, SceneBuilder& builder) {
  std::vector<display::GradientStop> stops;
  for (dom::Element* child = gradient.first_element_child(); child != nullptr && stops.size() < kMostStops;
       child = child->next_element_sibling()) {
    if (!child->is_svg("stop"_name)) continue;
    const style::StyleRef style = builder.style_of(*child);
    const float offset = std::clamp(read_number(*child, "offset"_name).value_or(0),
                                    stops.empty() ? 0 : stops.back().offset, 1.0F);
    stops.push_back({offset, faded(style->used(style->stop_color()), style->stop_opacity())});
  }
  return stops;
}

void aim(display::ColorRamp& ramp, const Template& gradient, const Lengths& lengths) {
  constexpr float kHalf = 50;
  if (!ramp.is_radial) {
    ramp.start = {gradient.length("x1"_name, lengths, Axis::x), gradient.length("y1"_name, lengths, Axis::y)};
    ramp.end = {gradient.length("x2"_name, lengths, Axis::x, 2 * kHalf),
                gradient.length("y2"_name, lengths, Axis::y)};
    return;
  }
  ramp.end = {gradient.length("cx"_name, lengths, Axis::x, kHalf),
              gradient.length("cy"_name, lengths, Axis::y, kHalf)};
  ramp.start = {gradient.text("fx"_name).empty() ? ramp.end.x : gradient.length("fx"_name, lengths, Axis::x),
                gradient.text("fy"_name).empty() ? ramp.end.y : gradient.length("fy"_name, lengths, Axis::y)};
  ramp.start_radius = std::max(gradient.length("fr"_name, lengths, Axis::diagonal), 0.0F);
  ramp.end_radius = gradient.length("r"_name, lengths, Axis::diagonal, kHalf);
}

std::optional<display::Paint> paint_from_gradient(dom::Element& server, const Node& painted,
                                                  SceneBuilder& builder) {
  using Spread = display::ColorRamp::Spread;
  const Template gradient(server);
  const bool fits_box = gradient.text("gradientUnits"_name) != "userSpaceOnUse";
  const std::string_view spread = gradient.text("spreadMethod"_name);
  display::ColorRamp ramp{.is_radial = server.is_svg("radialGradient"_name),
                          .spread = spread == "reflect"  ? Spread::reflect
                                    : spread == "repeat" ? Spread::repeat
                                                         : Spread::pad,
                          .stops = stops_in(gradient.holder_of_content(), builder)};
  if (ramp.stops.empty() || !builder.spend_on_list(ramp.stops.size()) ||
      (fits_box && painted.box->is_empty()))
    return std::nullopt;
  aim(ramp, gradient, {*painted.style, fits_box ? Size{1, 1} : painted.viewport});
  if (ramp.stops.size() == 1 || (ramp.is_radial ? ramp.end_radius <= 0 : ramp.start == ramp.end))
    return display::Paint{ramp.stops.back().color};

  // Cairo works gradients out in fixed point, which is too coarse for lengths that are fractions of a box.
  constexpr float kMagnification = 256;
  const float size =
      ramp.is_radial ? ramp.end_radius : std::hypot(ramp.end.x - ramp.start.x, ramp.end.y - ramp.start.y);
  const float scale = kMagnification / size;
  const Affine to_gradient = Affine::translation(ramp.start) * Affine{.a = 1 / scale, .d = 1 / scale};
  ramp.end = {(ramp.end.x - ramp.start.x) * scale, (ramp.end.y - ramp.start.y) * scale};
  ramp.start = {};
  ramp.start_radius *= scale;
  ramp.end_radius *= scale;
  const Affine to_shape = (fits_box ? unit_square_to(*painted.box) : Affine()) *
                          parse_transform(gradient.text("gradientTransform"_name)) * to_gradient;
  return display::Paint{display::kBlack, display::share(display::PaintServer{std::move(ramp), to_shape})};
}

std::optional<display::Paint> paint_from_pattern(dom::Element& server, const Node& painted,
                                                 SceneBuilder& builder) {
  const Template pattern(server);
  const Rect& box = *painted.box;
  const bool fits_box = pattern.text("patternUnits"_name) != "userSpaceOnUse";
  const Lengths lengths{*painted.style, fits_box ? Size{1, 1} : painted.viewport};
  Rect tile{pattern.length("x"_name, lengths, Axis::x), pattern.length("y"_name, lengths, Axis::y),
            pattern.length("width"_name, lengths, Axis::x), pattern.length("height"_name, lengths, Axis::y)};
  if (fits_box && !tile.is_empty()) tile = unit_square_to(box).map(tile);
  const SceneBuilder::Reference reference(builder, pattern.holder_of_content());
  if (tile.is_empty() || !reference) return std::nullopt;

  Affine to_tile;
  if (const std::optional<Rect> view_box = parse_view_box(pattern.text("viewBox"_name))) {
    to_tile = AspectRatio::parse(pattern.text("preserveAspectRatio"_name))
                  .fit(*view_box, Rect::at({}, tile.size()));
  } else if (pattern.text("patternContentUnits"_name) == "objectBoundingBox") {
    to_tile = {.a = box.width, .d = box.height};
  }
  const Node contents =
      builder.build_contents(pattern.holder_of_content(), {to_tile, painted.viewport}, painted.scale);
  return display::Paint{display::kBlack, display::share(display::PaintServer{
                                             display::Pattern{tile.size(), record(contents, builder)},
                                             parse_transform(pattern.text("patternTransform"_name)) *
                                                 Affine::translation(tile.origin())})};
}

}  // namespace

bool is_paint_server(const dom::Element& element) {
  return element.is_svg("linearGradient"_name) || element.is_svg("radialGradient"_name) ||
         element.is_svg("pattern"_name);
}

std::optional<display::Paint> paint_from(dom::Element& server, const Node& painted, SceneBuilder& builder) {
  return (server.is_svg("pattern"_name) ? paint_from_pattern : paint_from_gradient)(server, painted, builder);
}

}  // namespace bulkhead::svg
