// How each kind of shorthand is written from the texts of its longhands:
// https://drafts.csswg.org/cssom/#serialize-a-css-value. An empty text stands for a longhand that was left
// out, and an empty result for values that the shorthand cannot express.
#pragma once

#include <string>

#include "renderer-process/style/properties/shorthand.h"

namespace bulkhead::style::grammars {

using Join = std::string(const LonghandTexts& values);

Join join_with_spaces, join_sides, join_copies, join_corners, join_layers;
Join join_border, join_computed_border;
Join join_background, join_computed_background, join_mask;
Join join_transition, join_computed_animation;
Join join_container, join_font, join_flex_flow, join_text_decoration, join_grid_lines, join_grid_template;

}  // namespace bulkhead::style::grammars
