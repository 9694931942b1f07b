// Which elements take the pointer: https://svgwg.org/svg2-draft/interact.html#pointer-processing
#pragma once

#include <vector>

#include "renderer-process/svg/scene.h"

namespace bulkhead::svg {

// From the top down. `point` is in the coordinates of the node's parent. A <use> stands for all that it
// shows.
std::vector<dom::Element*> elements_at(const Node& node, Point point, SceneBuilder& builder);

}  // namespace bulkhead::svg
