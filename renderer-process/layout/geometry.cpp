#include "renderer-process/layout/geometry.h"

namespace bulkhead::layout {
namespace {

bool is_fixed_to_viewport(const Box& box) {
  return box.role == Box::Role::out_of_flow && box.style->position == style::Position::fixed &&
         box.containing_box()->is_viewport;
}

// From a box's coordinates to those of the box that contains it.
Affine to_container(const Box& box, const Box& container) {
  Point offset = box.offset_within(&container);
  if (!is_fixed_to_viewport(box)) offset = offset - scroll_offset(container);
  if (const std::optional<StickyConstraint> sticky = StickyConstraint::of(box))
    offset = offset + sticky->shift(scroll_offset(*scroller_of(box)));
  return Affine::translation(offset) *
         (box.is_transformed() ? box.style->transform_of(box.border_box()) : Affine());
}

}  // namespace

Size scroll_size(const Box& box) {
  const Rect port = box.padding_box();
  // Its overflow starts as its border box, which is no part of what scrolls.
  const auto reach = [](float overflow, float edge, float port_end) {
    return overflow == edge ? port_end : std::max(overflow, port_end);
  };
  return {reach(box.overflow().right(), box.rect().width, port.right()) - port.x,
          reach(box.overflow().bottom(), box.rect().height, port.bottom()) - port.y};
}

Point most_scroll(const Box& box) {
  const Size size = scroll_size(box);
  const Rect port = box.padding_box();
  return {std::round(size.width) - std::round(port.width), std::round(size.height) - std::round(port.height)};
}

Point scroll_offset(const Box& box) {
  if (!box.is_scroller || !box.has_extras()) return {};
  Point& offset = box.mutable_extras().scroll.offset;
  const Point most = most_scroll(box);
  offset = {std::clamp(offset.x, 0.0F, most.x), std::clamp(offset.y, 0.0F, most.y)};
  return offset;
}

const Box* scroller_of(const Box& box) {
  for (const Box* at = &box; !at->is_viewport && !is_fixed_to_viewport(*at);) {
    at = at->containing_box();
    if (at->is_scroller) return at;
  }
  return nullptr;
}

std::optional<StickyConstraint> StickyConstraint::of(const Box& box) {
  const Box* scroller =
      box.style->position == style::Position::sticky && !box.is_fragmented() ? scroller_of(box) : nullptr;
  if (scroller == nullptr) return std::nullopt;
  const Box* container = box.parent;
  while (container->is_fragmented() || container->kind == Box::Kind::row ||
         container->kind == Box::Kind::row_group) {
    container = container->parent;
  }
  const Rect content =
      container == scroller
          ? Rect::at(scroller->padding_box().origin(), scroll_size(*scroller)).inset(scroller->padding())
          : container->content_box();
  const Rect port = scroller->content_box();
  const auto inset = [](const style::Length& length, float base) {
    return length.is_length() ? length.resolve(base) : -1e6F;
  };
  const style::ComputedStyle& style = *box.style;
  const Edges insets{inset(style.top(), port.height), inset(style.right(), port.width),
                     inset(style.bottom(), port.height), inset(style.left(), port.width)};
  return StickyConstraint{box.border_box().moved(box.offset_within(nullptr)),
                          content.inset(box.margin()).moved(container->offset_within(nullptr)),
                          port.inset(insets).moved(scroller->offset_within(nullptr))};
}

// https://drafts.csswg.org/css-position/#stickypos-insets
Point StickyConstraint::shift(Point scroll_offset) const {
  const Rect seen = port.moved(scroll_offset);
  const auto along = [](float to_seen_start, float to_seen_end, float to_start, float to_end) {
    if (to_seen_start > 0) return std::min(to_seen_start, std::max(to_end, 0.0F));
    return std::max(std::min(to_seen_end, 0.0F), std::min(to_start, 0.0F));
  };
  return {
      along(seen.x - box.x, seen.right() - box.right(), bounds.x - box.x, bounds.right() - box.right()),
      along(seen.y - box.y, seen.bottom() - box.bottom(), bounds.y - box.y, bounds.bottom() - box.bottom())};
}

Affine to_viewport(const Box& box) {
  Affine matrix;
  for (const Box* at = &box; !at->is_viewport; at = at->containing_box()) {
    matrix = to_container(*at, *at->containing_box()) * matrix;
  }
  return matrix;
}

std::vector<Rect> client_rects(const Box& box) {
  const Affine matrix = to_viewport(box);
  if (!box.is_fragmented()) return {matrix.map(box.border_box())};
  std::vector<Rect> rects;
  rects.reserve(box.fragments().size());
  for (const Fragment& fragment : box.fragments()) {
    rects.push_back(matrix.map(fragment.rect));
  }
  return rects;
}

std::optional<Rect> overlap(const Rect& one, const Rect& other) {
  const bool touch =
      one.x <= other.right() && other.x <= one.right() && one.y <= other.bottom() && other.y <= one.bottom();
  return touch ? std::optional(one.intersection(other)) : std::nullopt;
}

std::optional<Rect> clipped_client_rect(const Box& box, const Box* root) {
  std::optional<Rect> rect = box.bounds();
  const Box* at = &box;
  while (rect && at != root && !at->is_viewport) {
    const Box& container = *at->containing_box();
    rect = to_container(*at, container).map(*rect);
    at = &container;
    if (at->clips && at != root && !at->is_viewport) rect = overlap(*rect, at->padding_box());
  }
  // A box that the root does not contain is never seen through it.
  return rect && (root == nullptr || at == root) ? std::optional(to_viewport(*at).map(*rect)) : std::nullopt;
}

}  // namespace bulkhead::layout
