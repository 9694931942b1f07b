// Where one element is within its outer <svg>. It is worked out from the element's ancestors alone, so a
// script that changes and measures each of many elements does not build the whole scene each time.
#pragma once

#include <optional>
#include <vector>

#include "renderer-process/svg/scene.h"

namespace bulkhead::svg {

// The outermost <svg> that is, or is around, the element, short of any <foreignObject>. Null if there is
// none.
dom::Element* outer_svg_of(dom::Element& element);

struct Location {
  // `size` is that of the outer <svg>'s content box. Style must be up to date.
  static Location of(dom::Element& element, Size size, SceneBuilder& builder);

  // From the coordinates that the element gives its children, or in which it draws itself.
  Affine to_outer;     // To the outer <svg>'s content box.
  Affine to_viewport;  // To the viewport of the nearest <svg> above it.

  Size viewport;        // What the element's own percentages are of.
  Size inner_viewport;  // What its children's are of.
  float opacity = 1;    // With its ancestors', up to the outer <svg>.
  bool is_drawn = true;
};

// For a <text>, or for an element in one: the runs that it holds.
std::vector<TextRun> runs_of(dom::Element& element, const Location& location, SceneBuilder& builder);

// In the coordinates that the location maps from.
std::optional<Rect> bounding_box_of(dom::Element& element, const Location& location, SceneBuilder& builder);

}  // namespace bulkhead::svg
