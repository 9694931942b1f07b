// Flexbox: https://drafts.csswg.org/css-flexbox/#layout-algorithm

#include "renderer-process/layout/alignment.h"
#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/sizing.h"

namespace bulkhead::layout {
namespace {

using style::Alignment;
using style::FlexDirection;

bool is_row(const style::ComputedStyle& style) {
  return style.flex_direction == FlexDirection::row || style.flex_direction == FlexDirection::row_reverse;
}

// A box's two margins along one axis, the left or top one first.
struct AxisMargins {
  static AxisMargins of(Box& box, bool is_horizontal) {
    const style::ComputedStyle& style = *box.style;
    Edges& margin = box.mutable_margin();
    return is_horizontal ? AxisMargins{margin.left, margin.right, style.margin_left().is_auto(),
                                       style.margin_right().is_auto()}
                         : AxisMargins{margin.top, margin.bottom, style.margin_top().is_auto(),
                                       style.margin_bottom().is_auto()};
  }

  float sum() const { return first + second; }
  int auto_count() const { return int{first_is_auto} + int{second_is_auto}; }

  float& first;
  float& second;
  bool first_is_auto;
  bool second_is_auto;
};

// An item's sizes are those of its border box.
struct FlexItem {
  Box* box;
  Alignment alignment;
  float margins = 0;  // Along the main axis, like the three below.
  float frame = 0;
  float base = 0;
  Limits limits;
  float main = 0;
  float cross = 0;
  float baseline = 0;  // From the top of its margin.
  bool is_frozen = false;
};

struct FlexLine {
  std::span<FlexItem> items;
  float cross = 0;
  float baseline = 0;
};

// https://drafts.csswg.org/css-flexbox/#resolve-flexible-lengths. `room` is for the items' margin boxes.
void resolve_flexible_lengths(std::span<FlexItem> items, float room) {
  const auto spare_with = [&](auto size_of) {
    double spare = room;
    for (const FlexItem& item : items) {
      spare -= size_of(item) + item.margins;
    }
    return spare;
  };
  const auto spare_now = [&] {
    return spare_with([](const FlexItem& item) { return item.is_frozen ? item.main : item.base; });
  };
  const bool grows = spare_with([](const FlexItem& item) { return item.main; }) > 0;
  const auto factor = [&](const FlexItem& item) {
    return grows ? item.box->style->flex_grow : item.box->style->flex_shrink;
  };
  const auto weight = [&](const FlexItem& item) {
    return double{factor(item)} * (grows ? 1 : item.base - item.frame);
  };
  for (FlexItem& item : items) {
    item.is_frozen = factor(item) == 0 || (grows ? item.base > item.main : item.base < item.main);
  }

  const double initial_spare = spare_now();
  while (!std::ranges::all_of(items, &FlexItem::is_frozen)) {
    double factors = 0;
    double weights = 0;
    for (const FlexItem& item : items) {
      factors += item.is_frozen ? 0 : factor(item);
      weights += item.is_frozen ? 0 : weight(item);
    }
    double spare = spare_now();
    if (factors < 1 && std::abs(initial_spare * factors) < std::abs(spare)) spare = initial_spare * factors;

    const auto wanted = [&](const FlexItem& item) {
      return static_cast<float>(item.base + (weights > 0 ? spare * weight(item) / weights : 0));
    };
    double violation = 0;
    for (FlexItem& item : items) {
      if (item.is_frozen) continue;
      item.main = item.limits.clamp(wanted(item));
      violation += item.main - wanted(item);
    }
    for (FlexItem& item : items) {
      if (!item.is_frozen)
        item.is_frozen = violation > 0   ? item.main > wanted(item)
                         : violation < 0 ? item.main < wanted(item)
                                         : true;
    }
  }
}

class FlexLayout {
 public:
  FlexLayout(Box& box, const Interior& interior)
      : box_(box),
        style_(*box.style),
        interior_(interior),
        containing_(interior.containing()),
        is_row_(is_row(style_)),
        main_gap_(is_row_ ? gap_size(style_.column_gap(), interior.width)
                          : gap_size(style_.row_gap(), interior.height)),
        cross_gap_(is_row_ ? gap_size(style_.row_gap(), interior.height)
                           : gap_size(style_.column_gap(), interior.width)) {}

  float run() {
    collect_items();
    const float longest = break_into_lines(is_row_ ? interior_.width : interior_.height_for(INFINITY));
    main_size_ = is_row_ ? interior_.width : interior_.height_for(longest);
    float cross_total = gaps(lines_.size(), cross_gap_);
    for (FlexLine& line : lines_) {
      resolve_flexible_lengths(line.items, main_size_ - gaps(line.items.size(), main_gap_));
      size_across(line);
      cross_total += line.cross;
    }
    cross_size_ = is_row_ ? interior_.height_for(cross_total) : interior_.width;
    place_lines(cross_size_ - cross_total);
    place_out_of_flow();
    return is_row_ ? cross_total : longest;
  }

 private:
  static float gaps(std::size_t things, float gap) {
    return things > 1 ? static_cast<float>(things - 1) * gap : 0;
  }

  bool is_single_line() const { return style_.flex_wrap == style::FlexWrap::nowrap; }
  bool is_main_reversed() const {
    const bool says_so = style_.flex_direction == FlexDirection::row_reverse ||
                         style_.flex_direction == FlexDirection::column_reverse;
    return says_so != (is_row_ && style_.is_right_to_left());
  }
  bool is_cross_reversed() const {
    return (style_.flex_wrap == style::FlexWrap::wrap_reverse) != (!is_row_ && style_.is_right_to_left());
  }

  bool is_stretched(const FlexItem& item) const {
    const style::Length& size = is_row_ ? item.box->style->height : item.box->style->width;
    return stretches(item.alignment) && size.is_auto() &&
           AxisMargins::of(*item.box, !is_row_).auto_count() == 0;
  }

  void collect_items() {
    for (Box* child : box_.children()) {
      if (!child->is_in_flow()) continue;
      resolve_edges(*child, containing_);
      FlexItem item{child, self_or(child->style->align_self, style_.align_items),
                    AxisMargins::of(*child, is_row_).sum(),
                    is_row_ ? child->frame().horizontal() : child->frame().vertical()};
      if (is_row_) {
        find_base_width(item);
      } else {
        find_base_height(item);
      }
      item.main = item.limits.clamp(item.base);
      items_.push_back(item);
    }
  }

  static const style::Length& basis_of(const Box& box, const style::Length& size) {
    return box.style->flex_basis().is_auto() ? size : box.style->flex_basis();
  }

  // An item does not shrink below its content unless it scrolls:
  // https://drafts.csswg.org/css-flexbox/#min-size-auto
  void find_base_width(FlexItem& item) const {
    Box& box = *item.box;
    const auto resolve = [&](const style::Length& length) {
      return resolve_width(box, length, containing_, interior_.width);
    };
    const std::optional<float> basis = resolve(basis_of(box, box.style->width));
    item.base = basis ? *basis : automatic_widths(box, containing_).max;
    item.limits = width_limits(box, containing_, interior_.width);
    if (!box.style->min_width().is_auto() || (box.is_scroller && !box.is_widget)) return;
    const bool is_compressible =
        box.style->width.has_percent && (box.is_widget || box.kind == Box::Kind::replaced);
    const float content = is_compressible ? item.frame : automatic_widths(box, containing_).min;
    item.limits.least =
        std::max(item.limits.least,
                 std::min({content, resolve(box.style->width).value_or(INFINITY), item.limits.most}));
  }

  void find_base_height(FlexItem& item) const {
    Box& box = *item.box;
    item.cross = is_stretched(item) && is_single_line()
                     ? stretched_across(item, interior_.width)
                     : used_width(box, containing_, interior_.width, AutoWidth::shrinks);
    const auto content = [&] { return measure(box, {containing_, item.cross, {}, true}).height; };
    const std::optional<float> basis = resolve_height(box, basis_of(box, box.style->height), containing_);
    item.base = basis ? *basis : content();
    item.limits = height_limits(box, containing_);
    if (!box.style->min_height().is_auto() || box.is_scroller) return;
    item.limits.least =
        std::min({content(), resolve_height(box, box.style->height, containing_).value_or(INFINITY),
                  item.limits.most});
  }

  float stretched_across(const FlexItem& item, float line_size) const {
    Box& box = *item.box;
    const Limits limits =
        is_row_ ? height_limits(box, containing_) : width_limits(box, containing_, line_size);
    return limits.clamp(line_size - AxisMargins::of(box, !is_row_).sum());
  }

  // Gives the length of the longest line.
  float break_into_lines(float room) {
    float longest = 0;
    float length = 0;
    for (FlexItem& item : items_) {
      const float size = item.main + item.margins;
      if (lines_.empty() || (!is_single_line() && length + main_gap_ + size > room)) {
        lines_.push_back({{&item, 1}});
        length = size;
      } else {
        lines_.back().items = {lines_.back().items.data(), &item + 1};
        length += main_gap_ + size;
      }
      longest = std::max(longest, length);
    }
    return longest;
  }

  void size_across(FlexLine& line) const {
    float below_baseline = 0;
    for (FlexItem& item : line.items) {
      Box& box = *item.box;
      item.main = std::round(item.main * 64) / 64;
      if (is_row_) {
        const Measure measured = measure(box, {containing_, item.main});
        item.cross = measured.height;
        item.baseline = box.margin().top + measured.baseline.value_or(measured.height);
      }
      const float outer = item.cross + AxisMargins::of(box, !is_row_).sum();
      if (is_row_ && item.alignment == Alignment::baseline) {
        line.baseline = std::max(line.baseline, item.baseline);
        below_baseline = std::max(below_baseline, outer - item.baseline);
      }
      line.cross = std::max({line.cross, outer, line.baseline + below_baseline});
    }
  }

  void place_lines(float spare) {
    const bool fills = is_single_line() || (stretches(style_.align_content) && spare > 0);
    const Spacing spacing = fills ? Spacing() : distribute(style_.align_content, spare, lines_.size());
    float position = spacing.before;
    for (FlexLine& line : lines_) {
      if (fills) line.cross += spare / static_cast<float>(lines_.size());
      for (FlexItem& item : line.items) {
        place_across(item, line, position);
      }
      place_along(line);
      position += line.cross + cross_gap_ + spacing.between;
    }
    if (items_.empty()) return;
    const auto aligned = std::ranges::find(lines_[0].items, Alignment::baseline, &FlexItem::alignment);
    const Box& first = *(aligned == lines_[0].items.end() ? items_[0] : *aligned).box;
    set_baselines(box_, baseline_in_parent(first, first.first_baseline().value_or(first.rect().height)));
  }

  // This also gives the item its final layout.
  void place_across(FlexItem& item, const FlexLine& line, float line_position) const {
    Box& box = *item.box;
    const bool fills = is_stretched(item);
    if (fills) item.cross = stretched_across(item, snap(line.cross));
    lay_out(box, is_row_
                     ? Constraints{containing_, item.main, fills ? std::optional(item.cross) : std::nullopt}
                     : Constraints{containing_, item.cross, item.main});

    const AxisMargins margins = AxisMargins::of(box, !is_row_);
    const float spare = line.cross - item.cross - margins.sum();
    float position = line_position;
    if (!share_among_auto_margins(margins.first, margins.second, margins.first_is_auto,
                                  margins.second_is_auto, spare)) {
      position += is_row_ && item.alignment == Alignment::baseline ? line.baseline - item.baseline
                                                                   : spare * share_before(item.alignment);
    }
    if (is_cross_reversed()) position = cross_size_ - position - item.cross - margins.sum();
    (is_row_ ? box.mutable_rect().y : box.mutable_rect().x) =
        snap(position) + margins.first + (is_row_ ? interior_.origin.y : interior_.origin.x);
  }

  // `start` and `end` are the container's, and do not turn round with the flow.
  Alignment justification() const {
    const Alignment wanted = style_.justify_content;
    const bool is_physical = wanted == Alignment::start || wanted == Alignment::end ||
                             wanted == Alignment::left || wanted == Alignment::right;
    if (!is_physical || !is_main_reversed()) return wanted;
    return share_before(wanted) == 0 ? Alignment::flex_end : Alignment::flex_start;
  }

  void place_along(const FlexLine& line) const {
    float spare = main_size_ - gaps(line.items.size(), main_gap_);
    int auto_margins = 0;
    for (const FlexItem& item : line.items) {
      spare -= item.main + item.margins;
      auto_margins += AxisMargins::of(*item.box, is_row_).auto_count();
    }
    const float each_margin = auto_margins > 0 && spare > 0 ? spare / static_cast<float>(auto_margins) : 0;
    const Spacing spacing =
        each_margin > 0 ? Spacing() : distribute(justification(), spare, line.items.size());
    float position = spacing.before;
    for (const FlexItem& item : line.items) {
      const AxisMargins margins = AxisMargins::of(*item.box, is_row_);
      if (margins.first_is_auto) margins.first = snap(each_margin);
      if (margins.second_is_auto) margins.second = snap(each_margin);
      const float outer = item.main + margins.sum();
      const float start = snap(is_main_reversed() ? main_size_ - position - outer : position) + margins.first;
      (is_row_ ? item.box->mutable_rect().x : item.box->mutable_rect().y) =
          start + (is_row_ ? interior_.origin.x : interior_.origin.y);
      position += outer + main_gap_ + spacing.between;
    }
  }

  // A positioned child's static position is where it would be as the only item.
  void place_out_of_flow() const {
    for (Box* child : box_.children()) {
      if (child->is_in_flow()) continue;
      const float along =
          is_main_reversed() ? 1 - share_before(justification()) : share_before(justification());
      const float across = share_before(self_or(child->style->align_self, style_.align_items));
      const Point anchor = is_row_ ? Point{along, across} : Point{across, along};
      const float height = is_row_ ? cross_size_ : main_size_;
      set_static_position(*child, interior_.origin + Point{anchor.x * interior_.width, anchor.y * height},
                          anchor);
    }
  }

  Box& box_;
  const style::ComputedStyle& style_;
  const Interior& interior_;
  const Containing containing_;
  const bool is_row_;
  const float main_gap_;
  const float cross_gap_;
  float main_size_ = 0;
  float cross_size_ = 0;
  std::vector<FlexItem> items_;
  std::vector<FlexLine> lines_;
};

// An item with a basis is no smaller than that if it cannot shrink, and no larger if it cannot grow.
Extents flexed_contribution(Box& item) {
  const Extents own = contribution(item);
  const style::ComputedStyle& style = *item.style;
  if (!style.flex_basis().is_fixed()) return own;
  const float frame =
      style.box_sizing == style::BoxSizing::border_box ? 0 : intrinsic_frame(item).horizontal();
  const float basis =
      style.flex_basis().px + frame + style.margin_left().resolve(0) + style.margin_right().resolve(0);
  const Limits reach{style.flex_shrink == 0 ? basis : 0,
                     style.flex_grow == 0 ? std::max(basis, own.min) : INFINITY};
  return {reach.clamp(own.min), reach.clamp(own.max)};
}

}  // namespace

float lay_out_flex(Box& box, const Interior& interior) {
  return FlexLayout(box, interior).run();
}

Extents flex_extents(Box& box) {
  const float gap = gap_size(box.style->column_gap(), 0);
  Extents widest;
  Extents side_by_side{-gap, -gap};
  for (Box* child : box.children()) {
    if (!child->is_in_flow()) continue;
    const Extents own = is_row(*box.style) ? flexed_contribution(*child) : contribution(*child);
    widest.include(own);
    side_by_side = {side_by_side.min + gap + own.min, side_by_side.max + gap + own.max};
  }
  if (is_row(*box.style))
    widest.include(
        {box.style->flex_wrap == style::FlexWrap::nowrap ? side_by_side.min : 0, side_by_side.max});
  return widest;
}

}  // namespace bulkhead::layout
