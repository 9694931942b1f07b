// From a style's `filter`, `clip-path` and `mask` to the effects of a display list. For the main thread.
#pragma once

#include <functional>
#include <string_view>

#include "renderer-process/display/effects.h"
#include "renderer-process/paint/canvas.h"

namespace bulkhead::paint {

// What the effects are applied to: a box, or an SVG element.
struct EffectTarget {
  const dom::Element& element;
  const style::ComputedStyle& style;
  layout::Resources& resources;
  Rect rect;  // Its border box or its bounding box.
  Edges border;
  Edges padding;
  Rect ink;  // Around all that it draws.

  // Adds the effect that an element such as <clipPath> defines.
  std::function<void(dom::Element& definition, display::Effects& effects)> add_defined;
};

// Any thread. The function is not a url().
void add_filter_function(display::Filter& filter, const style::FilterFunction& function,
                         display::Color current_color);

display::Effects effects_of(const EffectTarget& target);

// `origin` is that of the box's own coordinates.
display::Effects effects_of(const layout::Box& box, Point origin, layout::Resources& resources);

// For `background-clip: text`: the glyphs in the box, as a mask for that area of the canvas.
display::Effects clip_to_text(const layout::Box& box, const Canvas& canvas, const Rect& area);

// How far beyond a box's contents its filter may draw.
float filter_reach(const layout::Box& box);

// The element of the same tree that a url() names by its fragment.
dom::Element* referenced_element(const dom::Element& from, std::string_view url);

}  // namespace bulkhead::paint
