#include "renderer-process/paint/ink_bounds.h"

#include "renderer-process/layout/tree/graphics_root.h"
#include "renderer-process/paint/canvas.h"
#include "renderer-process/paint/effects.h"

namespace bulkhead::paint {
namespace {

using layout::Box;
using layout::InkBounds;

// For a focus ring, and for what snapping to whole pixels adds.
constexpr float kLeastInkReach = 2;

// How far beyond its border box a box's own shadows, outline and shared borders may draw.
float ink_reach(const Box& box) {
  const style::ComputedStyle& style = *box.style;
  float reach = 0;
  if (style.outline_style != style::BorderStyle::none)
    reach = std::max(style.outline_offset().px + style.outline_width().px, 0.0F);
  for (const style::Shadow& shadow : style.box_shadow().items()) {
    reach =
        std::max(reach, std::max(std::abs(shadow.offset.x), std::abs(shadow.offset.y)) + reach_of(shadow));
  }
  if (box.extras().shared_borders) reach += box.border().horizontal() + box.border().vertical();
  return reach + kLeastInkReach;
}

// Whether the box can move with no layout: by scrolling, by an animation or by a new transform.
bool roams(const Box& box) {
  return box.kind != Box::Kind::text &&
         (box.is_transformed() || box.style->position == style::Position::fixed ||
          box.style->position == style::Position::sticky);
}

void include(InkBounds& all, const InkBounds& more) {
  all = {all.rect.united(more.rect), all.weight + more.weight, all.roams || more.roams,
         all.has_positioned || more.has_positioned};
}

InkBounds as_seen_by_parent(const Box& child) {
  InkBounds bounds = ink_bounds(child);
  bounds.rect = bounds.rect.moved(child.offset());
  bounds.roams |= roams(child);
  bounds.has_positioned |= child.role == Box::Role::out_of_flow;
  return bounds;
}

// Gives the child that follows the batch, which is its parent's `index`th.
const Box* measure_batch(layout::ChildBatch& batch, std::size_t index) {
  batch = {batch.first};
  const Box* child = batch.first;
  for (std::size_t count = 0; child != nullptr && count < kChildrenPerBatch; ++count) {
    include(batch.bounds, as_seen_by_parent(*child));
    if (child->has_state()) child->mutable_state().batch = static_cast<std::uint32_t>(index);
    child = child->next_sibling();
  }
  return child;
}

// For a box that has no batches. It is given them if it has many children.
InkBounds measure_all_children(const Box& box) {
  InkBounds all;
  std::size_t index = 0;
  for (const Box* next = box.first_child(); next != nullptr; ++index) {
    layout::ChildBatch batch{next};
    next = measure_batch(batch, index);
    include(all, batch.bounds);
    if (next != nullptr || index > 0) box.mutable_extras().batches.push_back(batch);
  }
  return all;
}

InkBounds measure_stale_batches(std::span<layout::ChildBatch> batches) {
  InkBounds all;
  for (std::size_t index = 0; index < batches.size(); ++index) {
    if (batches[index].is_stale) measure_batch(batches[index], index);
    include(all, batches[index].bounds);
  }
  return all;
}

InkBounds ink_of_children(const Box& box) {
  InkBounds all = box.extras().batches.empty() ? measure_all_children(box)
                                               : measure_stale_batches(box.mutable_extras().batches);
  if (box.marker() != nullptr) include(all, as_seen_by_parent(*box.marker()));
  return all;
}

}  // namespace

Rect ink_of_text(const layout::Fragment& line, const style::ComputedStyle& style) {
  const Rect glyphs = line.rect.outset(style.font_size.px / 2);
  Rect ink = glyphs;
  for (const style::Shadow& shadow : style.text_shadow().items()) {
    ink = ink.united(glyphs.moved(shadow.offset).outset(reach_of(shadow)));
  }
  return ink;
}

InkBounds ink_bounds(const Box& box) {
  if (const std::optional<InkBounds>& kept = box.state().ink) return *kept;
  InkBounds bounds = ink_of_children(box);
  bounds.has_positioned = box.has_escaping;
  if (box.clips && !box.has_escaping) {
    // With `overflow: clip`, the other direction may spill.
    const bool spills = box.style->overflow_x == style::Overflow::visible ||
                        box.style->overflow_y == style::Overflow::visible;
    if (!spills) bounds = {.weight = bounds.weight};
  }

  bounds.weight += 1 + box.fragments().size();
  const float reach = box.kind == Box::Kind::text ? 0 : ink_reach(box);
  if (!box.is_fragmented()) bounds.rect = bounds.rect.united(box.border_box().outset(reach));
  for (const layout::Fragment& fragment : box.fragments()) {
    bounds.rect = bounds.rect.united(ink_of_text(fragment, *box.style).outset(reach));
  }
  if (box.kind != Box::Kind::text && !box.style->filter().empty())
    bounds.rect = bounds.rect.outset(filter_reach(box));
  bounds.roams |= !box.clips && layout::GraphicsRoot::of(box) != nullptr;
  if (box.has_state()) box.mutable_state().ink = bounds;
  return bounds;
}

}  // namespace bulkhead::paint
