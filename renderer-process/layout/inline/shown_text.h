// A text box's text as it is shown: transformed, and with its white space collapsed. Boxes keep no copy of
// it, so layout and paint each derive it from the text node.
// https://drafts.csswg.org/css-text/#white-space-phase-1
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

// HTML also counts a form feed as white space, but CSS does not.
inline bool is_css_space(char c) {
  return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

// Whether nothing is left of the text at the start of a line.
bool collapses_away(std::string_view text, const style::ComputedStyle& style);

// Adds the shown text to `paragraph`. `follows_space` says whether a collapsible space comes just before, and
// then whether one comes last.
void append_shown_text(const Box& text, bool& follows_space, std::string& paragraph);

// For a box that has been laid out. The result may point into `storage`.
std::string_view shown_text(const Box& text, std::string& storage);

// For each byte of the box's source text, and then for its end: the offset in the shown text.
std::vector<std::uint32_t> shown_offsets(const Box& text);

}  // namespace bulkhead::layout
