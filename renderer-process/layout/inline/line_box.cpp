#include "renderer-process/layout/inline/line_box.h"

#include <numeric>
#include <ranges>

namespace bulkhead::layout {
namespace {

using style::InlineAlign;
using style::TextAlign;

// Takes the width from the spaces at each end, and gives that of the spaces which stay but hang.
float trim_spaces(std::span<InlineItem> items) {
  for (auto item = items.begin(); item != items.end() && !item->is_content(); ++item) {
    if (item->is_collapsible()) item->width = 0;
  }
  float hanging = 0;
  for (InlineItem& item : std::views::reverse(items)) {
    if (item.is_collapsible()) item.width = 0;
    if (item.hangs()) {
      hanging += item.width;
    } else if (item.is_content() && item.kind != InlineItem::Kind::forced_break) {
      break;
    }
  }
  return hanging;
}

// How much of the spare room goes before the line.
float leading_share(const style::ComputedStyle& style) {
  switch (style.text_align) {
    case TextAlign::left:
    case TextAlign::_webkit_left:
      return 0;
    case TextAlign::right:
    case TextAlign::_webkit_right:
      return 1;
    case TextAlign::center:
    case TextAlign::_webkit_center:
      return 0.5;
    default:
      return (style.text_align == TextAlign::end) != style.is_right_to_left() ? 1 : 0;
  }
}

// False if there are no spaces to widen.
bool justify(std::span<InlineItem> items, float spare) {
  const auto is_gap = [](const InlineItem& item) { return item.is_collapsible() && item.width > 0; };
  const auto gaps = static_cast<float>(std::ranges::count_if(items, is_gap));
  for (InlineItem& item : items) {
    if (is_gap(item)) item.width += spare / gaps;
  }
  return gaps > 0;
}

// https://www.unicode.org/reports/tr9/#L2
std::vector<std::size_t> visual_order(std::span<const InlineItem> items) {
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  for (int level = std::ranges::max_element(items, {}, &InlineItem::bidi_level)->bidi_level; level > 0;
       --level) {
    const auto is_reversed = [&](std::size_t at) { return items[at].bidi_level >= level; };
    for (auto end = order.begin(); end != order.end();) {
      const auto start = std::find_if(end, order.end(), is_reversed);
      end = std::find_if_not(start, order.end(), is_reversed);
      std::reverse(start, end);
    }
  }
  return order;
}

Rect text_area(const style::ComputedStyle& style, Band across, float baseline) {
  const text::FontMetrics& metrics = style.font->metrics();
  return {across.left, baseline - metrics.ascent, std::max(across.width(), 0.0F),
          metrics.ascent + metrics.descent};
}

}  // namespace

float LineBoxBuilder::add_line(std::span<InlineItem> items, Band band, float top, bool is_last) {
  const std::vector<float> xs = place_across(items, band, is_last);
  const std::vector<std::size_t> owners = align_items(items, xs);
  const bool is_empty = std::ranges::none_of(items, [](const InlineItem& item) {
    return item.is_content() || (item.kind != InlineItem::Kind::space && item.width != 0);
  });
  const float height = settle_groups(top);

  fragments_.start_line();
  bool follows_content = false;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const InlineItem& item = items[at];
    if (item.is_text() || item.kind == InlineItem::Kind::forced_break) {
      fragments_.add_text(item, xs[at], baseline_of(placements_[owners[at]]));
    } else if (item.kind == InlineItem::Kind::out_of_flow) {
      const bool from_right = block_.style->is_right_to_left();
      const Point as_block{from_right ? band.right : band.left, top + (follows_content ? height : 0)};
      set_static_position(*item.box, item.box->style->was_inline ? Point{xs[at], top} : as_block,
                          {from_right ? 1.0F : 0.0F, 0});
    }
    follows_content |= item.is_content();
  }
  for (const Placement& placement : std::span(placements_).subspan(1)) {
    make_fragment(placement, is_empty, top);
  }
  if (is_empty) return 0;
  block_.mutable_state().last_baseline = groups_[0].baseline;
  if (!block_.first_baseline()) block_.mutable_state().first_baseline = block_.last_baseline();
  return height;
}

// Gives the left edge of each item.
std::vector<float> LineBoxBuilder::place_across(std::span<InlineItem> items, Band band, bool is_last) const {
  const style::ComputedStyle& style = *block_.style;
  float spare = band.width() + trim_spaces(items);
  for (const InlineItem& item : items) {
    spare -= item.width;
    is_last |= item.kind == InlineItem::Kind::forced_break;
  }
  if (style.text_align == TextAlign::justify && !is_last && spare > 0 && justify(items, spare)) spare = 0;

  // A line that is too long overflows at its end, however it is aligned.
  float x = band.left + (spare >= 0                 ? snap(spare * leading_share(style))
                         : style.is_right_to_left() ? spare
                                                    : 0);
  std::vector<float> xs(items.size());
  for (const std::size_t at : visual_order(items)) {
    xs[at] = x;
    x += items[at].width;
  }
  return xs;
}

// Gives, for each item, the placement of the inline box that it is in.
std::vector<std::size_t> LineBoxBuilder::align_items(std::span<const InlineItem> items,
                                                     std::span<const float> xs) {
  groups_ = {Group()};
  placements_ = {{&block_}};
  if (!block_.has_quirky_lines) include(placements_[0], line_reach(*block_.style));
  std::vector<std::size_t> open{0};
  for (Box* box : unclosed_) {
    open.push_back(align(*box, open.back()));
  }

  std::vector<std::size_t> owners;
  owners.reserve(items.size());
  const Box* last_included = nullptr;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const InlineItem& item = items[at];
    const bool is_atomic = item.kind == InlineItem::Kind::atomic;
    if (item.kind == InlineItem::Kind::open || is_atomic) {
      open.push_back(align(*item.box, open.back()));
      placements_.back().has_start = true;
    } else if (item.is_text()
                   ? item.is_content()
                   : item.kind == InlineItem::Kind::forced_break && groups_[0].reach.height() == 0) {
      // In quirks mode, only an element that has text of its own takes its line height.
      if (std::exchange(last_included, item.box) != item.box)
        include(placements_[open.back()], line_reach(*item.box->style));
      if (item.uses_fallback_font) include_fallback_fonts(placements_[open.back()], item);
    }
    owners.push_back(open.back());
    for (const std::size_t around : open) {
      Band& across = placements_[around].across;
      across = {std::min(across.left, xs[at]), std::max(across.right, xs[at] + item.width)};
    }
    if (item.kind == InlineItem::Kind::close || is_atomic) {
      placements_[open.back()].has_end = true;
      open.pop_back();
    }
  }
  unclosed_.clear();
  for (const std::size_t still_open : std::span(open).subspan(1)) {
    unclosed_.push_back(placements_[still_open].box);
  }
  return owners;
}

// https://drafts.csswg.org/css2/#propdef-vertical-align. Subscripts and superscripts move as in Chromium.
std::size_t LineBoxBuilder::align(Box& box, std::size_t parent) {
  const style::ComputedStyle& outer = *placements_[parent].box->style;
  const text::FontMetrics& font = outer.font->metrics();
  const Reach reach = box.is_fragmented() ? line_reach(*box.style) : atomic_reach(box);
  Placement placement{&box, placements_[parent].group, placements_[parent].drop};
  switch (const InlineAlign keyword = box.style->vertical_align().keyword) {
    case InlineAlign::baseline:
      placement.drop -= snap(box.style->vertical_align().raise.resolve(box.style->used_line_height()));
      break;
    case InlineAlign::sub:
      placement.drop += snap(outer.font_size.px / 5) + 1;
      break;
    case InlineAlign::super:
      placement.drop -= snap(outer.font_size.px / 3) + 1;
      break;
    case InlineAlign::text_top:
      placement.drop += reach.above - font.ascent;
      break;
    case InlineAlign::text_bottom:
      placement.drop += font.descent - reach.below;
      break;
    case InlineAlign::middle:
      placement.drop += snap((reach.above - reach.below) / 2) - snap(font.x_height / 2);
      break;
    case InlineAlign::top:
    case InlineAlign::bottom:
      placement = {&box, groups_.size()};
      groups_.push_back({.is_at_bottom = keyword == InlineAlign::bottom});
  }
  // https://quirks.spec.whatwg.org/#the-line-height-calculation-quirk
  const bool has_edges = box.frame().horizontal() > 0;
  if (!box.is_fragmented() || !block_.has_quirky_lines || has_edges) include(placement, reach);
  placements_.push_back(placement);
  return placements_.size() - 1;
}

void LineBoxBuilder::include(const Placement& placement, Reach reach) {
  Reach& group = groups_[placement.group].reach;
  group = {std::max(group.above, reach.above - placement.drop),
           std::max(group.below, reach.below + placement.drop)};
}

// With `line-height: normal`, they can make the line taller.
void LineBoxBuilder::include_fallback_fonts(const Placement& placement, const InlineItem& item) {
  const style::ComputedStyle& style = *item.box->style;
  if (style.line_height.kind != style::LineHeight::Kind::normal) return;
  for (const text::ShapedGlyph& glyph : paragraph_.glyphs_of(item).glyphs) {
    const text::FontMetrics& font = style.font->metrics(glyph.font);
    include(placement, leaded(font, font.line_spacing()));
  }
}

// Finds each group's baseline, and gives the line's height.
float LineBoxBuilder::settle_groups(float top) {
  for (Group& group : groups_) {
    if (std::isinf(group.reach.above)) group.reach = {0, 0};
  }
  Reach& line = groups_[0].reach;
  for (const Group& group : std::span(groups_).subspan(1)) {
    (group.is_at_bottom ? line.above : line.below) += std::max(group.reach.height() - line.height(), 0.0F);
  }
  for (Group& group : groups_) {
    group.baseline = group.is_at_bottom ? top + line.height() - group.reach.below : top + group.reach.above;
  }
  return line.height();
}

void LineBoxBuilder::make_fragment(const Placement& placement, bool line_is_empty, float top) const {
  Box& box = *placement.box;
  const float baseline = baseline_of(placement);
  if (!box.is_fragmented()) {
    box.mutable_rect().x = snap(placement.across.left) + box.margin().left;
    box.mutable_rect().y = baseline - atomic_reach(box).above + box.margin().top;
    return;
  }
  const bool is_reversed = box.style->is_right_to_left();
  Fragment fragment{.has_left_edge = is_reversed ? placement.has_end : placement.has_start,
                    .has_right_edge = is_reversed ? placement.has_start : placement.has_end};
  const Band across{placement.across.left + (fragment.has_left_edge ? box.margin().left : 0),
                    placement.across.right - (fragment.has_right_edge ? box.margin().right : 0)};
  fragment.rect = line_is_empty ? Rect{across.left, top, 0, 0}
                                : text_area(*box.style, {snap(across.left), snap_up(across.right)}, baseline)
                                      .inset({-box.frame().top, 0, -box.frame().bottom, 0});
  fragments_.add(box, fragment);
}

LineBoxBuilder::Reach LineBoxBuilder::line_reach(const style::ComputedStyle& style) {
  return leaded(style.font->metrics(), snap(style.used_line_height()));
}

LineBoxBuilder::Reach LineBoxBuilder::leaded(const text::FontMetrics& font, float height) {
  const float above = font.ascent + std::floor((height - font.ascent - font.descent) / 2);
  return {above, height - above};
}

// An inline block sits on its last line. One that has none, or that scrolls, sits on its bottom margin.
LineBoxBuilder::Reach LineBoxBuilder::atomic_reach(const Box& box) {
  const bool is_field = box.centers_content;
  std::optional<float> baseline = box.kind == Box::Kind::block ? box.last_baseline() : box.first_baseline();
  if (baseline) *baseline += box.content_shift();
  if (box.kind == Box::Kind::block && box.is_scroller && !is_field) baseline.reset();
  if (!baseline && box.is_widget && !box.is_html("textarea"_name)) baseline = box.content_box().bottom();
  const float above = box.margin().top + baseline.value_or(box.rect().height + box.margin().bottom);
  return {above, box.margin_size().height - above};
}

}  // namespace bulkhead::layout
