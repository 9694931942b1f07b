// The elements whose children are not what they show: images, frames and form controls.
// https://html.spec.whatwg.org/multipage/rendering.html#replaced-elements, and #widgets
#pragma once

#include <vector>

#include "renderer-process/layout/tree/box_tree.h"

namespace bulkhead::layout {

// Room beside a <select>'s text, for its arrow.
inline constexpr float kSelectArrowWidth = 16;

// Gives the box its natural size, and puts any text that it shows in `children`. False if the element's own
// children are to be laid out.
bool set_up_replaced(Box& box, Resources& resources, std::vector<BoxRef>& children);

}  // namespace bulkhead::layout
