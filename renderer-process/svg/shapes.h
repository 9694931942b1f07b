// The outlines of <path> and the basic shapes: https://svgwg.org/svg2-draft/shapes.html
#pragma once

#include "renderer-process/display/shared.h"
#include "renderer-process/path/measures.h"
#include "renderer-process/svg/attributes.h"

namespace bulkhead::svg {

struct Outline {
  display::Shared<path::Path> path;  // Empty, but not null, for a shape that has no size.
  Rect bounds;
};

bool is_shape(const dom::Element& element);

// The element keeps its outline until its geometry changes.
Outline outline_of(dom::Element& shape, const Lengths& lengths);

// The `x`, `y`, `width` and `height` of a <rect>, an <image> or a <foreignObject>. CSS can set the last two.
Rect rect_of(const dom::Element& element, const Lengths& lengths);

// Without its dashes, for which see add_dashes().
path::Stroke stroke_of(const Lengths& lengths);

// `outline` is null for text.
void add_dashes(path::Stroke& stroke, const dom::Element& element, const path::Path* outline,
                const Lengths& lengths);

}  // namespace bulkhead::svg
