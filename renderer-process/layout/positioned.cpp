// Absolutely positioned boxes: https://drafts.csswg.org/css-position/#abspos-layout

#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/sizing.h"

namespace bulkhead::layout {
namespace {

// One direction of the containing block, from zero to `length`.
struct PositionedAxis {
  bool is_pinned_at_both_ends() const { return start && end; }

  // For the margin box.
  float available() const {
    if (start || end) return length - start.value_or(0) - end.value_or(0);
    return anchor == 0 ? length - static_position : anchor == 1 ? static_position : length;
  }

  float place(float size, float& start_margin, float& end_margin, bool start_is_auto,
              bool end_is_auto) const {
    if (is_pinned_at_both_ends()) {
      const float spare = available() - size - start_margin - end_margin;
      share_among_auto_margins(start_margin, end_margin, start_is_auto, end_is_auto, spare);
      if (centers_overflow && start_is_auto && end_is_auto) start_margin = end_margin = snap(spare / 2);
    }
    if (start && !(end && prefers_end)) return *start + start_margin;
    if (end) return length - *end - end_margin - size;
    return static_position - snap(anchor * (size + start_margin + end_margin)) + start_margin;
  }

  float length;
  std::optional<float> start;
  std::optional<float> end;
  float static_position;
  float anchor;
  bool prefers_end = false;
  bool centers_overflow = false;
};

std::optional<float> inset_of(const style::Length& inset, float base) {
  return inset.is_length() ? std::optional(snap(inset.resolve(base))) : std::nullopt;
}

}  // namespace

void lay_out_positioned(Box& box, const Box& container) {
  const style::ComputedStyle& style = *box.style;
  const Rect area = container.bounds().inset(container.border());
  // From the containing block's corner to the coordinates that the box's own position is in.
  const Point to_parent =
      box.parent->offset_within(&container) + Point{0, box.parent->content_shift()} - area.origin();
  const Point static_position = box.extras().static_position + to_parent;
  const PositionedAxis across{
      area.width,        inset_of(style.left(), area.width), inset_of(style.right(), area.width),
      static_position.x, box.extras().static_anchor.x,       container.style->is_right_to_left()};
  const PositionedAxis down{area.height,
                            inset_of(style.top(), area.height),
                            inset_of(style.bottom(), area.height),
                            static_position.y,
                            box.extras().static_anchor.y,
                            false,
                            true};

  Constraints constraints{{area.width, area.height}};
  const Point corner_before = box.rect().origin();
  resolve_edges(box, constraints.containing);
  constraints.width = used_width(box, constraints.containing, across.available(),
                                 across.is_pinned_at_both_ends() ? AutoWidth::fills : AutoWidth::shrinks);
  if (down.is_pinned_at_both_ends() && style.height.is_auto() && !height_from_width(box, constraints.width)) {
    constraints.height =
        height_limits(box, constraints.containing).clamp(down.available() - box.margin().vertical());
  }
  lay_out(box, constraints);

  Edges& margin = box.mutable_margin();
  box.mutable_rect().x = across.place(box.rect().width, margin.left, margin.right,
                                      style.margin_left().is_auto(), style.margin_right().is_auto()) -
                         to_parent.x;
  box.mutable_rect().y = down.place(box.rect().height, margin.top, margin.bottom,
                                    style.margin_top().is_auto(), style.margin_bottom().is_auto()) -
                         to_parent.y;
  // Its parent may not be laid out again, if the containing block is further up.
  if (box.rect().origin() != corner_before) box.invalidate_ink_bounds();
}

}  // namespace bulkhead::layout
