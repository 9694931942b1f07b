#include "renderer-process/layout/sizing.h"

#include "renderer-process/layout/formatting_contexts.h"

namespace bulkhead::layout {
namespace {

using style::Length;
using style::LengthKind;

Edges margins_of(const style::ComputedStyle& style, float base) {
  return {snap(style.margin_top().resolve(base)), snap(style.margin_right().resolve(base)),
          snap(style.margin_bottom().resolve(base)), snap(style.margin_left().resolve(base))};
}

Edges padding_of(const Box& box, float base) {
  if (box.kind == Box::Kind::table && box.extras().shared_borders) return {};
  const auto side = [&](const Length& length) { return snap(std::max(length.resolve(base), 0.0F)); };
  return box.extras().inner_padding + Edges{side(box.style->padding_top()), side(box.style->padding_right()),
                                            side(box.style->padding_bottom()),
                                            side(box.style->padding_left())};
}

Edges borders_of(const Box& box) {
  if (!box.extras().shared_borders) return box.style->border_widths();
  const auto& shared = *box.extras().shared_borders;
  return {shared[0].width / 2, shared[1].width / 2, shared[2].width / 2, shared[3].width / 2};
}

Point relative_shift(const style::ComputedStyle& style, const Containing& containing) {
  if (style.position != style::Position::relative) return {};
  const auto along = [](const Length& start, const Length& end, std::optional<float> base) {
    return snap(start.try_resolve(base).value_or(-end.try_resolve(base).value_or(0)));
  };
  return {along(style.left(), style.right(), containing.width),
          along(style.top(), style.bottom(), containing.height)};
}

// `size` is of the content box or of the border box, as `box-sizing` says.
float to_border_box(const Box& box, float size, float frame) {
  size = snap(std::max(size, 0.0F));
  return box.style->box_sizing == style::BoxSizing::border_box ? std::max(size, frame) : size + frame;
}

// An aspect ratio, and the part of each border-box size that is outside it.
struct Proportion {
  float width_for(float height) const {
    return snap(std::min((height - frame.vertical()) * ratio, style::kLongestLength)) + frame.horizontal();
  }
  float height_for(float width) const {
    return snap(std::min((width - frame.horizontal()) / ratio, style::kLongestLength)) + frame.vertical();
  }

  float ratio;
  Edges frame;
};

std::optional<Proportion> proportion_of(const Box& box, const Edges& frame) {
  const style::AspectRatio& wanted = box.style->aspect_ratio();
  const std::optional<float> natural = box.extras().natural.ratio;
  const bool has_terms = wanted.terms.width > 0 && wanted.terms.height > 0;
  if (natural && (wanted.prefers_natural || !has_terms)) return Proportion{*natural, frame};
  if (!has_terms) return std::nullopt;
  const bool is_of_border_box =
      !wanted.prefers_natural && box.style->box_sizing == style::BoxSizing::border_box;
  return Proportion{wanted.terms.width / wanted.terms.height, is_of_border_box ? Edges() : frame};
}

// The rules for one box's width, whether or not its containing block is known yet.
class WidthRules {
 public:
  WidthRules(Box& box, const Edges& frame, std::optional<float> base_width, std::optional<float> base_height)
      : box_(box), frame_(frame), base_width_(base_width), base_height_(base_height) {}

  std::optional<float> resolve(const Length& length, float available) const {
    if (length.kind == LengthKind::min_content) return automatic().min;
    if (length.kind == LengthKind::max_content) return automatic().max;
    if (length.kind == LengthKind::fit_content) return automatic().fit(available);
    const std::optional<float> size = length.try_resolve(base_width_);
    return size ? std::optional(to_border_box(box_, *size, frame_.horizontal())) : std::nullopt;
  }

  Limits limits(float available) const {
    Limits limits{resolve(box_.style->min_width(), available).value_or(frame_.horizontal()),
                  resolve(box_.style->max_width(), available).value_or(INFINITY)};
    if (box_.kind == Box::Kind::table) limits.least = std::max(limits.least, automatic().min);
    return limits;
  }

  Extents automatic() const {
    const Extents content = content_extents(box_);
    const Extents widths{content.min + frame_.horizontal(), content.max + frame_.horizontal()};
    const std::optional<Proportion> proportion = proportion_of(box_, frame_);
    if (!proportion) return widths;
    const Limits heights{height(box_.style->min_height()).value_or(frame_.vertical()),
                         height(box_.style->max_height()).value_or(INFINITY)};
    if (const std::optional<float> given = height(box_.style->height)) {
      const float width = proportion->width_for(heights.clamp(*given));
      return {width, width};
    }
    const Limits carried_over{proportion->width_for(heights.least), proportion->width_for(heights.most)};
    return {carried_over.clamp(widths.min), carried_over.clamp(widths.max)};
  }

  float used(float available, AutoWidth auto_width) const {
    if (const std::optional<float> given = resolve(box_.style->width, available))
      return limits(available).clamp(*given);
    const bool follows_height = proportion_of(box_, frame_) && height(box_.style->height);
    const bool has_own_width =
        box_.kind == Box::Kind::replaced || box_.kind == Box::Kind::table || box_.is_widget;
    // An image with a ratio but no natural size, such as an SVG, fills the available width.
    const bool is_only_a_shape = box_.extras().natural.ratio && !box_.extras().natural.width;
    const bool fills =
        !follows_height &&
        (is_only_a_shape ? base_width_.has_value() : auto_width == AutoWidth::fills && !has_own_width);
    return limits(available).clamp(fills ? available : automatic().fit(available));
  }

 private:
  std::optional<float> height(const Length& length) const {
    const std::optional<float> size = length.try_resolve(base_height_);
    return size ? std::optional(to_border_box(box_, *size, frame_.vertical())) : std::nullopt;
  }

  Box& box_;
  Edges frame_;
  std::optional<float> base_width_;
  std::optional<float> base_height_;
};

WidthRules rules_in(Box& box, const Containing& containing) {
  return {box, box.frame(), containing.width, containing.height};
}

Extents measure_content(Box& box) {
  // https://drafts.csswg.org/css-contain/#containment-inline-size
  if (box.style->container_type() != style::ContainerType::normal && box.kind != Box::Kind::table) return {};
  if (const std::optional<float> width = box.extras().natural.width) return {*width, *width};
  switch (box.kind) {
    case Box::Kind::block:
      return box.has_lines ? line_extents(box) : block_extents(box);
    case Box::Kind::flex:
      return flex_extents(box);
    case Box::Kind::grid:
      return grid_extents(box);
    case Box::Kind::table:
      return table_extents(box);
    default:
      return {};
  }
}

}  // namespace

void resolve_edges(Box& box, const Containing& containing) {
  const Edges margin = margins_of(*box.style, containing.width);
  const Edges border = borders_of(box);
  const Edges padding = padding_of(box, containing.width);
  const Point shift = relative_shift(*box.style, containing);
  // Most inline boxes have none of these, and so need no state.
  if (margin == box.margin() && border == box.border() && padding == box.padding() && shift == box.shift())
    return;
  LayoutState& state = box.mutable_state();
  std::tie(state.margin, state.border, state.padding, state.shift) = std::tie(margin, border, padding, shift);
}

Edges intrinsic_frame(const Box& box) {
  return borders_of(box) + padding_of(box, 0);
}

Extents content_extents(Box& box) {
  std::optional<Extents>& extents = box.mutable_state().content_extents;
  if (!extents) extents = measure_content(box);
  return *extents;
}

Extents contribution(Box& box) {
  const Edges frame = intrinsic_frame(box);
  // A parent whose height is written out gives percentages a base, even now.
  const WidthRules rules(box, frame, std::nullopt, box.parent->style->height.try_resolve(std::nullopt));
  Extents widths{rules.used(0, AutoWidth::shrinks), rules.used(INFINITY, AutoWidth::shrinks)};
  // https://drafts.csswg.org/css-sizing/#min-content-zero
  const bool is_compressible =
      box.extras().natural.width && (box.style->width.has_percent || box.style->max_width().has_percent);
  if (is_compressible) widths.min = rules.limits(0).least;
  const float margins = margins_of(*box.style, 0).horizontal();
  return {widths.min + margins, widths.max + margins};
}

float used_width(Box& box, const Containing& containing, float available, AutoWidth auto_width) {
  return rules_in(box, containing).used(available - box.margin().horizontal(), auto_width);
}

std::optional<float> resolve_width(Box& box, const Length& length, const Containing& containing,
                                   float available) {
  return rules_in(box, containing).resolve(length, available - box.margin().horizontal());
}

Limits width_limits(Box& box, const Containing& containing, float available) {
  return rules_in(box, containing).limits(available - box.margin().horizontal());
}

Extents automatic_widths(Box& box, const Containing& containing) {
  return rules_in(box, containing).automatic();
}

std::optional<float> resolve_height(const Box& box, const Length& length, const Containing& containing) {
  const std::optional<float> size = length.try_resolve(containing.height);
  return size ? std::optional(to_border_box(box, *size, box.frame().vertical())) : std::nullopt;
}

Limits height_limits(const Box& box, const Containing& containing) {
  return {resolve_height(box, box.style->min_height(), containing).value_or(box.frame().vertical()),
          resolve_height(box, box.style->max_height(), containing).value_or(INFINITY)};
}

std::optional<float> height_from_width(const Box& box, float width) {
  if (const std::optional<Proportion> proportion = proportion_of(box, box.frame()))
    return proportion->height_for(width);
  const std::optional<float> natural = box.extras().natural.height;
  return natural ? std::optional(*natural + box.frame().vertical()) : std::nullopt;
}

bool share_among_auto_margins(float& start, float& end, bool start_is_auto, bool end_is_auto, float room) {
  if (!start_is_auto && !end_is_auto) return false;
  room = std::max(room, 0.0F);
  if (start_is_auto) start = end_is_auto ? snap(room / 2) : room;
  if (end_is_auto) end = start_is_auto ? room - start : room;
  return true;
}

}  // namespace bulkhead::layout
