// Keeps typed spaces in sight where CSS would collapse them, by making some of them no-break spaces:
// https://w3c.github.io/editing/docs/execCommand/#canonical-space-sequences
#pragma once

#include "renderer-process/web/leaves/editing/edit.h"

namespace bulkhead::web::editing {

struct Stretch {
  BoundaryPoint start;
  BoundaryPoint end;
};

// The points for two indices of `text`, which this outdates. The white space beside them is first changed so
// that it looks the same whatever comes to lie between them.
Stretch pin_spaces_around(Edit& edit, const RenderedText& text, std::size_t from, std::size_t to);

// After such an edit: makes ordinary spaces of as many as can be, so that lines still wrap. No point moves.
void rebalance_spaces_at(Edit& edit, const BoundaryPoint& point);

// Whether the node's text keeps its spaces, and its line feeds.
bool keeps_spaces(const dom::Node& node);
bool keeps_line_breaks(const dom::Node& node);

inline constexpr std::string_view kNoBreakSpace = "\u00A0";

}  // namespace bulkhead::web::editing
