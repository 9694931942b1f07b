// How wide and how tall a box is, in whichever formatting context: https://drafts.csswg.org/css-sizing/
// Unless said otherwise, sizes are those of the border box, and resolve_edges() has been called.
#pragma once

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

// Sets its margins (with `auto` as zero), borders, padding and relative shift.
void resolve_edges(Box& box, const Containing& containing);

// Its borders and padding before its containing block is known.
Edges intrinsic_frame(const Box& box);

// The widths of its content box.
Extents content_extents(Box& box);

// The box's min-content and max-content contributions to its parent, margins included.
Extents contribution(Box& box);

enum class AutoWidth { fills, shrinks };

// `available` is for its margin box.
float used_width(Box& box, const Containing& containing, float available, AutoWidth auto_width);
std::optional<float> resolve_width(Box& box, const style::Length& length, const Containing& containing,
                                   float available);
Limits width_limits(Box& box, const Containing& containing, float available);

// The box's min-content and max-content widths, ignoring `width`, `min-width` and `max-width`.
Extents automatic_widths(Box& box, const Containing& containing);

std::optional<float> resolve_height(const Box& box, const style::Length& length,
                                    const Containing& containing);
Limits height_limits(const Box& box, const Containing& containing);

// From its aspect ratio, or the natural height of an image or a control.
std::optional<float> height_from_width(const Box& box, float width);

// Gives the room that is left beside a box to its `auto` margins. False if neither margin is `auto`.
bool share_among_auto_margins(float& start, float& end, bool start_is_auto, bool end_is_auto, float room);

}  // namespace bulkhead::layout
