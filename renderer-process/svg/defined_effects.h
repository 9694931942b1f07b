// The effects that <clipPath>, <mask> and <filter> define.
#pragma once

#include "renderer-process/display/effects.h"
#include "renderer-process/svg/scene.h"

namespace bulkhead::svg {

// What an effect is applied to: a node, or a box of CSS's.
struct Affected {
  // From a definition's lengths to the target's coordinates.
  Affine from_units(bool fits_box) const {
    return fits_box ? unit_square_to(box) : Affine::translation(origin);
  }

  Rect box;
  Size viewport;
  Point origin;  // Of `userSpaceOnUse`.
};

// The region of a <mask> or a <filter>, whose units `units_attribute` gives.
Rect region_of(const dom::Element& definition, const dom::Name& units_attribute, const Affected& target,
               const style::ComputedStyle& style);

// The children of a <clipPath>, in the target's coordinates.
Node build_clip(dom::Element& clip_path, const Affected& target, SceneBuilder& builder);

void add_defined_effect(dom::Element& definition, const Affected& target, SceneBuilder& builder,
                        display::Effects& effects);

// All that the node's style asks for.
display::Effects effects_of(const Node& node, SceneBuilder& builder);

// filter_primitives.cpp
void add_filter(dom::Element& definition, const Affected& target, SceneBuilder& builder,
                display::Effects& effects);

}  // namespace bulkhead::svg
