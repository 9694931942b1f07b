// What kind of box a style makes, and the boxes that CSS adds so that every box has children that it can lay
// out: https://drafts.csswg.org/css2/#anonymous-block-level, and #anonymous-boxes for tables.
#pragma once

#include <string>
#include <vector>

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

// Starts the box afresh with this style, and with no children.
void classify(Box& box, style::StyleRef style);

// `parent` may be null.
style::StyleRef anonymous_style(const style::StyleRef& parent, style::Display display);

BoxRef make_text_box(std::string text, style::StyleRef style);
BoxRef make_anonymous_box(const Box& parent, style::Display display, std::vector<BoxRef> children);

// An inline box that is given a block becomes a block itself, where the standard would split it around that
// one.
void arrange_children(Box& box, std::vector<BoxRef> children);

}  // namespace bulkhead::layout
