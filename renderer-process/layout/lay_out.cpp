// What is common to every box's layout: its height, what can be reused, and what follows its children's.

#include "renderer-process/layout/floats.h"
#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/sizing.h"

namespace bulkhead::layout {
namespace {

// Flex and grid containers measure a child a few ways before they place it. Remembering the answers keeps
// nested ones from taking exponential time.
constexpr std::ptrdiff_t kMostMeasures = 4;

// An outside marker hangs before the list item's first line.
void place_marker(Box& item, const Interior& interior) {
  Box& marker = *item.marker();
  lay_out_shrunk(marker, {style::kLongestLength});
  const float own_baseline = marker.first_baseline().value_or(0);
  if (!item.first_baseline()) {
    set_baselines(item, interior.origin.y + own_baseline);
    item.mutable_state().content_height = std::max(item.content_height(), marker.rect().height);
  }
  marker.mutable_rect().x =
      item.style->is_right_to_left() ? interior.width + item.frame().horizontal() : -marker.rect().width;
  marker.mutable_rect().y = *item.first_baseline() - own_baseline;
}

float lay_out_flow(Box& box, const Interior& interior, const Flow* outer) {
  Floats own_floats;
  LineClamp own_clamp{.lines_left = box.style->clamps_lines ? *box.style->line_clamp() : 0};
  const Flow flow =
      outer != nullptr ? *outer : Flow{own_floats, {}, own_clamp.lines_left > 0 ? &own_clamp : nullptr};
  const std::size_t floats_before = flow.floats.count();
  const bool is_beside_floats = flow.floats.bottom() > flow.origin.y;
  const float height =
      box.has_lines ? lay_out_lines(box, interior, flow) : lay_out_blocks(box, interior, flow);
  box.mutable_state().touched_floats =
      outer != nullptr && (is_beside_floats || flow.floats.count() > floats_before || flow.clamp != nullptr);
  if (own_clamp.has_more_lines) {
    own_clamp.last_block->mutable_extras().clamped_line = own_clamp.last_line;
    return own_clamp.bottom - interior.origin.y;
  }
  return std::max(height, own_floats.bottom() - interior.origin.y);
}

float lay_out_children(Box& box, const Interior& interior, const Flow* flow) {
  switch (box.kind) {
    case Box::Kind::block:
      return lay_out_flow(box, interior, flow);
    case Box::Kind::replaced:
      lay_out_islands(box, interior);
      return 0;
    case Box::Kind::flex:
      return lay_out_flex(box, interior);
    case Box::Kind::grid:
      return lay_out_grid(box, interior);
    case Box::Kind::table:
      return lay_out_table(box, interior);
    case Box::Kind::frameset:
      return lay_out_frameset(box, interior);
    default:
      return 0;
  }
}

void lay_out_contents(Box& box, const Interior& interior, const Flow* flow) {
  LayoutState& state = box.mutable_state();
  state.was_laid_out_in_several_ways |= state.contents_laid_out_for.has_value();
  set_baselines(box, std::nullopt);
  state.trailing_margins = {};
  state.content_height = std::clamp(lay_out_children(box, interior, flow), 0.0F, style::kLongestLength);
  if (box.style->container_type() == style::ContainerType::size && box.kind != Box::Kind::table &&
      !box.is_cell())
    state.content_height = 0;
  if (box.marker() != nullptr) place_marker(box, interior);
  state.contents_laid_out_for = interior;
}

// The box's height, if that is settled before its contents are laid out.
std::optional<float> definite_height(const Box& box, const Constraints& constraints, const Limits& limits) {
  if (constraints.height) return constraints.height;
  if (box.kind == Box::Kind::frameset) return constraints.containing.height;
  std::optional<float> height;
  if (!constraints.asks_for_content_height)
    height = resolve_height(box, box.style->height, constraints.containing);
  if (!height) height = height_from_width(box, constraints.width);
  return height ? std::optional(limits.clamp(*height)) : std::nullopt;
}

Interior interior_of(const Box& box, const Constraints& constraints, std::optional<float> height,
                     const Limits& limits) {
  const Edges frame = box.frame();
  Interior interior{{frame.left, frame.top}, std::max(constraints.width - frame.horizontal(), 0.0F)};
  if (!box.height_matters_inside) return interior;
  interior.height_limits = {limits.least - frame.vertical(), limits.most - frame.vertical()};
  if (height) interior.height = std::max(*height - frame.vertical(), 0.0F);
  if (height || !box.passes_on_percentage_heights()) return interior;
  interior.height = constraints.containing.height;
  if (interior.height && box.fills_viewport)
    interior.height = std::max(*interior.height - box.margin().vertical() - frame.vertical(), 0.0F);
  return interior;
}

// https://quirks.spec.whatwg.org/#the-html-element-fills-the-viewport-quirk, and the body's after it.
float height_to_fill(const Box& box, const Containing& containing) {
  if (!box.fills_viewport || !containing.height) return 0;
  const LayoutState& state = box.state();
  MarginStrut below = state.trailing_margins;
  below.add(state.margin.bottom);
  return *containing.height - (state.stacking ? state.stacking->leading_margins.sum() : state.margin.top) -
         below.sum();
}

// From the bottom of a line's text to that of its line box.
float leading_below(const style::ComputedStyle& style) {
  const text::FontMetrics& font = style.font->metrics();
  return std::max(std::ceil((style.used_line_height() - font.ascent - font.descent) / 2), 0.0F);
}

Rect overflow_in_flow(const Box& box) {
  Rect overflow = box.border_box();
  for (const Box* child : box.children()) {
    if (child->role == Box::Role::out_of_flow) continue;
    overflow = overflow.united(child->overflow_for_parent().moved(child->offset()));
    if (!box.is_scroller) continue;
    // The padding comes after the content that scrolls.
    const Rect placed = child->bounds().moved(child->offset() - child->shift());
    const float margin = child->is_fragmented() ? leading_below(*child->style) : child->margin().bottom;
    overflow = Rect::between(overflow.x, overflow.y,
                             std::max(overflow.right(), placed.right() + box.padding().right),
                             std::max(overflow.bottom(), placed.bottom() + margin + box.padding().bottom));
  }
  return overflow;
}

// Lays out the boxes below `within` that `container` is the containing block of. True if some are left for a
// containing block further up. `fixed_only` says that a box on the way has taken the absolute ones.
bool place_positioned(Box& container, const Box& within, bool fixed_only) {
  bool some_escape = false;
  for (Box* child : within.children()) {
    if (child->role == Box::Role::out_of_flow) {
      const bool is_fixed = child->style->position == style::Position::fixed;
      if (!container.contains_positioned(child->style->position)) {
        some_escape = true;
        continue;
      }
      if (is_fixed || !fixed_only) lay_out_positioned(*child, container);
      if (is_fixed ? !container.is_viewport : !fixed_only) {
        Rect& overflow = container.mutable_state().overflow;
        overflow = overflow.united(child->overflow_for_parent().moved(child->offset_within(&container)));
      }
    }
    if (!child->has_escaping) continue;
    some_escape |= place_positioned(container, *child,
                                    fixed_only || child->contains_positioned(style::Position::absolute));
  }
  return some_escape;
}

}  // namespace

void finish(Box& box) {
  box.invalidate_ink_bounds();
  if (box.has_state() || !box.is_fragmented())
    box.mutable_state().overflow = box.is_fragmented() ? Rect() : overflow_in_flow(box);
  const auto brings_positioned = [](const Box* child) {
    return child->role == Box::Role::out_of_flow || child->has_escaping;
  };
  box.has_escaping = box.contains_positioned(style::Position::absolute)
                         ? place_positioned(box, box, false)
                         : std::ranges::any_of(box.children(), brings_positioned);
}

void lay_out(Box& box, const Constraints& constraints, const Flow* flow) {
  LayoutState& state = box.mutable_state();
  const Limits limits = constraints.asks_for_content_height ? Limits{box.frame().vertical()}
                                                            : height_limits(box, constraints.containing);
  const std::optional<float> definite = definite_height(box, constraints, limits);
  const Interior interior = interior_of(box, constraints, definite, limits);
  const bool depends_on_floats =
      state.touched_floats ||
      (flow != nullptr && (flow->floats.bottom() > flow->origin.y || flow->clamp != nullptr));
  if (depends_on_floats || state.contents_laid_out_for != interior) {
    lay_out_contents(box, interior, flow);
  } else if (state.laid_out_for == constraints) {
    return;
  }

  const float needed = state.content_height + box.frame().vertical();
  state.rect.width = constraints.width;
  state.rect.height =
      definite.value_or(limits.clamp(std::max(needed, height_to_fill(box, constraints.containing))));
  // A height from an aspect ratio gives way to the content, and so does any height of a table or a cell.
  const bool is_from_ratio =
      !constraints.height && box.style->height.is_auto() && !box.is_widget && !box.clips;
  if (is_from_ratio) state.rect.height = std::max(state.rect.height, limits.clamp(needed));
  if (box.kind == Box::Kind::table || box.is_cell()) state.rect.height = std::max(state.rect.height, needed);

  if (box.centers_content) {
    const float spare = state.rect.height - needed;
    state.content_shift = snap((box.is_html("button"_name) ? std::max(spare, 0.0F) : spare) / 2);
  }
  state.laid_out_for = constraints;
  finish(box);
}

Measure measure(Box& box, const Constraints& constraints) {
  auto& measures = box.mutable_state().measures;
  for (const auto& [asked, answer] : measures) {
    if (asked == constraints) return answer;
  }
  lay_out(box, constraints);
  Measure answer{box.rect().height, box.first_baseline()};
  if (answer.baseline && box.centers_content) *answer.baseline += box.content_shift();
  measures.emplace_front(constraints, answer);
  if (std::ranges::distance(measures) > kMostMeasures) measures.resize(kMostMeasures);
  return answer;
}

void lay_out_shrunk(Box& box, const Containing& containing) {
  resolve_edges(box, containing);
  lay_out(box, {containing, used_width(box, containing, containing.width, AutoWidth::shrinks)});
}

}  // namespace bulkhead::layout
