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

// Adds an anonymous box for each image in a pseudo-element's `content`, before or after the box of its text.
void add_content_images(const Box& generated, Resources& resources, std::vector<BoxRef>& children);
const std::string& content_image_url(const Box& image);

}  // namespace bulkhead::layout
