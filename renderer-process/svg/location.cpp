#include "renderer-process/svg/location.h"

#include <ranges>

#include "renderer-process/style/element_data.h"

namespace bulkhead::svg {
namespace {

dom::Element* text_around(dom::Element& element) {
  dom::Element* at = &element;
  while (at != nullptr && (at->is_svg("tspan"_name) || at->is_svg("textPath"_name) || at->is_svg("a"_name))) {
    at = at->parent_element();
  }
  return at != nullptr && at->is_svg("text"_name) ? at : nullptr;
}

void enter_viewport(Location& location, const dom::Element& svg, const Rect& rect) {
  const Viewport viewport = Viewport::within(svg, rect);
  location.to_outer = location.to_outer * viewport.to_outside;
  location.to_viewport = location.to_viewport * viewport.to_outside;
  location.inner_viewport = viewport.size;
}

void enter(Location& location, dom::Element& element, SceneBuilder& builder) {
  location.viewport = location.inner_viewport;
  location.is_drawn &= style::style_of(element) != nullptr;
  if (dom::Element* text = text_around(element); text != nullptr && text != &element) return;
  location.is_drawn &= is_drawn_in_place(element, builder.environment());

  const style::StyleRef style = builder.style_of(element);
  const Lengths lengths{*style, location.viewport};
  const bool needs_box = style->transform_box() != style::GeometryBox::view_box;
  const Affine transform = transform_of(
      element, lengths, needs_box ? bounding_box_of(element, location, builder).value_or(Rect()) : Rect());
  location.to_outer = location.to_outer * transform;
  location.to_viewport = location.to_viewport * transform;
  location.opacity *= style->opacity;
  if (element.is_svg("svg"_name)) enter_viewport(location, element, viewport_rect(element, lengths));
}

}  // namespace

dom::Element* outer_svg_of(dom::Element& element) {
  dom::Element* outer = nullptr;
  for (dom::Element* at = &element;
       at != nullptr && at->is_svg() && (at == &element || !at->is_svg("foreignObject"_name));
       at = at->parent_element()) {
    if (at->is_svg("svg"_name)) outer = at;
  }
  return outer;
}

Location Location::of(dom::Element& element, Size size, SceneBuilder& builder) {
  Location location{.viewport = size, .inner_viewport = size};
  const dom::Element* outer = outer_svg_of(element);
  std::vector<dom::Element*> inside;
  for (dom::Element* at = &element;
       at != outer && at != nullptr && inside.size() < style::kDeepestStyledElement;
       at = at->parent_element()) {
    inside.push_back(at);
  }
  if (outer != nullptr) enter_viewport(location, *outer, Rect::at({}, size));
  Affine last_viewport = location.to_viewport;
  for (dom::Element* each : std::views::reverse(inside)) {
    if (each->parent_element() != nullptr && each->parent_element()->is_svg("svg"_name))
      location.to_viewport = last_viewport;
    const Affine outside = location.to_outer;
    enter(location, *each, builder);
    if (each->is_svg("svg"_name)) last_viewport = outside.inverse().value_or(Affine()) * location.to_outer;
  }
  return location;
}

std::vector<TextRun> runs_of(dom::Element& element, const Location& location, SceneBuilder& builder) {
  dom::Element* text = text_around(element);
  if (text == nullptr || style::style_of(*text) == nullptr) return {};
  std::vector<TextRun> runs = builder.build(*text, style::style_of(*text), {location.viewport}).runs;
  std::erase_if(runs, [&](const TextRun& run) { return !element.contains(run.element); });
  return runs;
}

std::optional<Rect> bounding_box_of(dom::Element& element, const Location& location, SceneBuilder& builder) {
  const style::StyleRef style = style::style_of(element);
  if (!style) return std::nullopt;
  const Lengths lengths{*style, location.viewport};
  if (is_shape(element)) return outline_of(element, lengths).bounds;
  if (element.is_svg("svg"_name)) return builder.build_contents(element, {{}, location.inner_viewport}).box;
  std::optional<Rect> box;
  if (text_around(element) != nullptr) {
    for (const TextRun& run : runs_of(element, location, builder)) {
      include(box, run.to_text.map(run.box()));
    }
    return box;
  }
  box = builder.build(element, style, {location.viewport}).box;
  if (box && element.is_svg("use"_name)) box = box->moved(lengths.read_point(element, "x"_name, "y"_name));
  return box;
}

}  // namespace bulkhead::svg
