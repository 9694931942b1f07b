// What kind of box a style makes, and the boxes that CSS adds so that every box has children that it can lay
// out: https://drafts.csswg.org/css2/#anonymous-block-level, and #anonymous-boxes for tables.
#pragma once

#include <string>
#include <vector>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

// Whether the style changes or shows a CSS counter.
bool uses_counters(const style::ComputedStyle& style);

// Starts the box afresh with this style, and with no children.
void classify(Box& box, style::StyleRef style);

// `parent` may be null.
style::StyleRef anonymous_style(const style::StyleRef& parent, style::Display display);

BoxRef make_text_box(dom::Text& node, style::StyleRef style);
BoxRef make_text_box(std::string generated, style::StyleRef style);
BoxRef make_anonymous_box(const Box& parent, style::Display display, std::span<BoxRef> children);

// An inline box that is given a block becomes a block itself, where the standard would split it around that
// one.
void arrange_children(Box& box, std::vector<BoxRef> children);

// Makes a child of a flex or grid container one of its items. Any other child stays as it is.
void fit_to_parent(Box& child);

// Whether the box has a size or a position that is a percentage of its parent's height.
bool depends_on_parent_height(const Box& child);

}  // namespace bulkhead::layout
