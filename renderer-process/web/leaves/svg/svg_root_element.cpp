#include "renderer-process/web/leaves/svg/svg_root_element.h"

#include <cmath>

#include "renderer-process/style/element_data.h"
#include "renderer-process/svg/defined_effects.h"
#include "renderer-process/svg/hit_testing.h"
#include "renderer-process/svg/location.h"
#include "renderer-process/svg/scene_painter.h"
#include "renderer-process/web/leaves/svg/page_environment.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

// Only displayed elements are visited, so the depth is within style's limit.
void gather_islands(const dom::Element& container, const svg::Environment& environment,
                    std::vector<dom::Element*>& islands) {
  for (dom::Element* child = container.first_element_child(); child != nullptr;
       child = child->next_element_sibling()) {
    const bool is_island = child->is_svg("foreignObject"_name);
    const style::ComputedStyle* style = style::style_of(*child);
    if (style == nullptr || (!is_island && child->first_element_child() == nullptr) ||
        !svg::is_drawn_in_place(*child, environment))
      continue;
    if (!is_island) {
      gather_islands(*child, environment, islands);
    } else if (style->display != style::Display::inline_ && style->display != style::Display::contents) {
      islands.push_back(child);
    }
  }
}

}  // namespace

// The root of an SVG document hears of the document's loading.
dom::EventTarget& SvgRootElement::owner_of_handler(std::string_view type) {
  const bool is_windows = type == "load" || type == "unload" || type == "resize" || type == "scroll";
  return is_windows && document().window() != nullptr && !document().is_html &&
                 (parent() == &document() || document().first_element_child() == nullptr)
             ? *document().window()
             : *this;
}

// An <object> or an <embed> takes its size from the root of its document.
void SvgRootElement::was_connected() {
  const auto* window = parent() == &document() ? js::as<Window>(document().window()) : nullptr;
  dom::Element* owner = window == nullptr ? nullptr : window->frame().owner;
  if (View* view = owner == nullptr ? nullptr : View::of(*owner)) view->content_changed(*owner);
}

svg::Environment& SvgRootElement::environment() const {
  return PageEnvironment::of(*js::as<Window>(document().window()));
}

std::vector<dom::Element*> SvgRootElement::rebuild() {
  scene_.reset();
  std::vector<dom::Element*> islands;
  gather_islands(*this, environment(), islands);
  return islands;
}

// https://svgwg.org/svg2-draft/coords.html#SizingSVGInCSS
layout::NaturalSize SvgRootElement::natural_size() const {
  constexpr float kLargestRatio = 1e6;
  const style::ComputedStyle* style = style::style_of(*this);
  const auto side = [&](const dom::Name& name) {
    const std::optional<svg::Length> length = svg::Length::parse(attribute_or_empty(name));
    const bool is_absolute = length && length->unit != svg::Unit::percent && length->number >= 0;
    return is_absolute ? std::optional(svg::Lengths{
                             style != nullptr ? *style : style::ComputedStyle::initial(),
                             {}}.resolve(*length, svg::Axis::x))
                       : std::nullopt;
  };
  std::optional<float> width = side("width"_name);
  std::optional<float> height = side("height"_name);
  const Rect shape = width && height
                         ? Rect{0, 0, *width, *height}
                         : svg::parse_view_box(attribute_or_empty("viewBox"_name)).value_or(Rect());
  const float ratio = shape.is_empty() ? 0 : shape.width / shape.height;
  if (!(ratio > 1 / kLargestRatio && ratio < kLargestRatio))
    return {width.value_or(svg::kDefaultSize.width), height.value_or(svg::kDefaultSize.height)};
  if (height && !width) width = *height * ratio;
  if (width && !height) height = *width / ratio;
  return {width, height, ratio};
}

style::StyleRef SvgRootElement::style_of_island(dom::Element& island, const Rect& content) {
  svg::SceneBuilder builder(environment());
  const svg::Location location = svg::Location::of(island, content.size(), builder);
  style::ComputedStyle style = *style::style_of(island);
  const Rect rect = svg::rect_of(island, {style, location.viewport});
  const Affine matrix =
      Affine::translation(content.origin()) * location.to_outer * Affine::translation(rect.origin());
  style.width = style::Length::of(rect.width);
  style.height = style::Length::of(rect.height);
  style.position = style::Position::static_;
  style.opacity = location.opacity;
  style.transform = {{{.kind = style::TransformStep::Kind::matrix, .matrix = matrix}}, ""};
  style.TransformGroup::values = style::ComputedStyle::initial().TransformGroup::values;
  style.set_transform_origin({});
  return style::make_ref<style::ComputedStyle>(std::move(style));
}

std::optional<Rect> SvgRootElement::bounds_of(dom::Element& descendant, const layout::Box& box) {
  svg::SceneBuilder builder(environment());
  const Rect content = box.content_box();
  const svg::Location location = svg::Location::of(descendant, content.size(), builder);
  if (!location.is_drawn) return std::nullopt;
  const Affine matrix = Affine::translation(content.origin()) * location.to_outer;
  return matrix.map(svg::bounding_box_of(descendant, location, builder).value_or(Rect()));
}

const svg::Node& SvgRootElement::scene_for(const layout::Box& box) {
  const Size size = box.content_box().size();
  if (!scene_ || scene_->size != size || scene_->tree_version != dom::tree_version) {
    scene_.reset();
    scene_ = std::make_unique<KeptScene>(
        KeptScene{svg::SceneBuilder(environment())
                      .build_contents(*this, svg::Viewport::within(*this, Rect::at({}, size))),
                  size, dom::tree_version});
  }
  return scene_->root;
}

// The drawing starts on a whole pixel, as the box's edges do.
void SvgRootElement::paint(const layout::Box& box, const paint::Canvas& canvas, paint::SpaceBuilder& spaces) {
  const Point corner = canvas.origin + box.content_box().origin();
  svg::SceneBuilder builder(environment());
  svg::paint_scene(scene_for(box), builder, spaces,
                   spaces.add_exact_transform(
                       canvas.space, Affine::translation({std::round(corner.x), std::round(corner.y)})),
                   canvas.items);
}

std::vector<dom::Element*> SvgRootElement::elements_at(const layout::Box& box, Point point) {
  svg::SceneBuilder builder(environment());
  return svg::elements_at(scene_for(box), point - box.content_box().origin(), builder);
}

void SvgRootElement::add_effect(dom::Element& definition, const Rect& rect, display::Effects& effects) {
  svg::SceneBuilder builder(environment());
  if (style::style_of(definition) != nullptr)
    svg::add_defined_effect(definition, {rect, rect.size(), rect.origin()}, builder, effects);
}

}  // namespace bulkhead::web
