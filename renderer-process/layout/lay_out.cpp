// What is common to every box's layout: its height, what can be reused, and what follows its children's.

#include "renderer-process/layout/floats.h"
#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/sizing.h"

namespace bulkhead::layout {
namespace {

// Flex and grid containers measure a child a few ways before they place it. Remembering the answers keeps
// nested ones from taking exponential time.
constexpr std::size_t kMostMeasures = 4;

// It hangs before the first line.
void place_marker(Box& item, const Interior& interior) {
  Box& marker = *item.marker();
  lay_out_shrunk(marker, {style::kLongestLength});
  const float own_baseline = marker.first_baseline.value_or(0);
  if (!item.first_baseline) {
    item.first_baseline = item.last_baseline = interior.origin.y + own_baseline;
    item.content_height = std::max(item.content_height, marker.rect.height);
  }
  marker.rect.x =
      item.style->is_right_to_left() ? interior.width + item.frame().horizontal() : -marker.rect.width;
  marker.rect.y = *item.first_baseline - own_baseline;
}

float lay_out_flow(Box& box, const Interior& interior, const Flow* outer) {
  Floats own_floats;
  const Flow flow = outer != nullptr ? *outer : Flow{own_floats, {}};
  const std::size_t floats_before = flow.floats.count();
  const bool is_beside_floats = flow.floats.bottom() > flow.origin.y;
  const float height =
      box.has_lines ? lay_out_lines(box, interior, flow) : lay_out_blocks(box, interior, flow);
  box.touched_floats = outer != nullptr && (is_beside_floats || flow.floats.count() > floats_before);
  return std::max(height, own_floats.bottom() - interior.origin.y);
}

void lay_out_contents(Box& box, const Interior& interior, const Flow* flow) {
  box.first_baseline = box.last_baseline = std::nullopt;
  box.trailing_margins = {};
  box.content_height = box.kind == Box::Kind::block   ? lay_out_flow(box, interior, flow)
                       : box.kind == Box::Kind::flex  ? lay_out_flex(box, interior)
                       : box.kind == Box::Kind::grid  ? lay_out_grid(box, interior)
                       : box.kind == Box::Kind::table ? lay_out_table(box, interior)
                                                      : 0;
  box.content_height = std::clamp(box.content_height, 0.0F, style::kLongestLength);
  if (box.marker() != nullptr) place_marker(box, interior);
  box.contents_laid_out_for = interior;
}

// Its height, if that is settled before its contents are laid out.
std::optional<float> definite_height(const Box& box, const Constraints& constraints, const Limits& limits) {
  if (constraints.height) return constraints.height;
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
  // Percentages see through a box that is there only to hold lines.
  if (!height && box.is_anonymous() && box.kind == Box::Kind::block)
    interior.height = constraints.containing.height;
  return interior;
}

// What a child adds to the overflow of the box whose coordinates `offset` leads to.
Rect overflow_from(const Box& child, Point offset) {
  const Rect own = child.clips ? child.border_box() : child.overflow;
  return (child.is_transformed() ? child.style->transform_of(child.border_box()).map(own) : own)
      .moved(offset);
}

void find_overflow(Box& box) {
  box.overflow = box.bounds();
  const auto reach = [&](float right, float bottom) {
    box.overflow = Rect::between(box.overflow.x, box.overflow.y, std::max(box.overflow.right(), right),
                                 std::max(box.overflow.bottom(), bottom));
  };
  for (const BoxRef& child : box.children) {
    if (child->role == Box::Role::out_of_flow) continue;
    box.overflow = box.overflow.united(overflow_from(*child, child->offset()));
    if (!box.is_scroller) continue;
    // The padding comes after the content that scrolls.
    const Rect placed = child->bounds().moved(child->offset() - child->shift);
    const Edges margin = child->is_fragmented() ? Edges() : child->margin;
    reach(placed.right() + box.padding.right, placed.bottom() + margin.bottom + box.padding.bottom);
  }
}

}  // namespace

void finish(Box& box) {
  find_overflow(box);
  box.escaping.clear();
  std::vector<Box*> waiting;
  for (const BoxRef& child : box.children) {
    if (child->role == Box::Role::out_of_flow) {
      waiting.push_back(child.get());
    } else {
      waiting.insert(waiting.end(), child->escaping.begin(), child->escaping.end());
    }
  }
  // It grows, as a box that is laid out here may have fixed ones in it.
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    Box& positioned = *waiting[next];
    if (!box.contains_positioned(positioned.style->position)) {
      box.escaping.push_back(&positioned);
      continue;
    }
    lay_out_positioned(positioned, box);
    waiting.insert(waiting.end(), positioned.escaping.begin(), positioned.escaping.end());
    const bool is_pinned = box.is_viewport && positioned.style->position == style::Position::fixed;
    if (!is_pinned)
      box.overflow = box.overflow.united(overflow_from(positioned, positioned.offset_within(&box)));
  }
}

void lay_out(Box& box, const Constraints& constraints, const Flow* flow) {
  if (box.touched_floats || (flow != nullptr && flow->floats.bottom() > flow->origin.y)) {
    box.laid_out_for.reset();
    box.contents_laid_out_for.reset();
  }
  const Limits limits = constraints.asks_for_content_height ? Limits{box.frame().vertical()}
                                                            : height_limits(box, constraints.containing);
  const std::optional<float> definite = definite_height(box, constraints, limits);
  const Interior interior = interior_of(box, constraints, definite, limits);
  if (box.contents_laid_out_for != interior) {
    lay_out_contents(box, interior, flow);
  } else if (box.laid_out_for == constraints) {
    return;
  }

  const float needed = box.content_height + box.frame().vertical();
  box.rect.width = constraints.width;
  box.rect.height = definite.value_or(limits.clamp(needed));
  // A height from an aspect ratio gives way to the content, and so does any height of a table or a cell.
  const bool is_from_ratio =
      !constraints.height && box.style->height.is_auto() && !box.is_widget && !box.clips;
  if (is_from_ratio) box.rect.height = std::max(box.rect.height, limits.clamp(needed));
  if (box.kind == Box::Kind::table || box.is_cell()) box.rect.height = std::max(box.rect.height, needed);

  if (box.centers_content) {
    const float spare = box.rect.height - needed;
    box.content_shift = snap((box.is_html("button"_name) ? std::max(spare, 0.0F) : spare) / 2);
  }
  box.laid_out_for = constraints;
  finish(box);
}

Measure measure(Box& box, const Constraints& constraints) {
  for (const auto& [asked, answer] : box.measures) {
    if (asked == constraints) return answer;
  }
  lay_out(box, constraints);
  if (box.measures.size() == kMostMeasures) box.measures.erase(box.measures.begin());
  Measure answer{box.rect.height, box.first_baseline};
  if (answer.baseline && box.centers_content) *answer.baseline += box.content_shift;
  return box.measures.emplace_back(constraints, answer).second;
}

void lay_out_shrunk(Box& box, const Containing& containing) {
  resolve_edges(box, containing);
  lay_out(box, {containing, used_width(box, containing, containing.width, AutoWidth::shrinks)});
}

}  // namespace bulkhead::layout
