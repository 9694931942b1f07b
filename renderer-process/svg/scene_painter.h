// Turns a scene into display items: https://svgwg.org/svg2-draft/render.html#PaintersModel
#pragma once

#include <algorithm>
#include <vector>

#include "renderer-process/paint/spaces.h"
#include "renderer-process/svg/scene.h"

namespace bulkhead::svg {

// What lies outside the part of a space that `spaces` is interested in is left out.
void paint_scene(const Node& node, SceneBuilder& builder, paint::SpaceBuilder& spaces,
                 display::SpaceIndex space, std::vector<display::Item>& items);

// A silhouette is what a <clipPath> takes from its children: their areas, whatever they are painted with.
enum class Look { painted, silhouette };

// A list of its own, with `effects` applied to all of it.
display::Shared<display::DisplayList> record(const Node& node, SceneBuilder& builder,
                                             display::Effects effects = {}, Look look = Look::painted);

inline display::Color faded(display::Color color, float opacity) {
  color.alpha *= std::clamp(opacity, 0.0F, 1.0F);
  return color;
}

}  // namespace bulkhead::svg
