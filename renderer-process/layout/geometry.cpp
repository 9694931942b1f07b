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

// The viewport takes its direction from the body: https://drafts.csswg.org/css-writing-modes/#principal-flow
bool scrolls_from_right(const Box& scroller) {
  if (!scroller.is_viewport || scroller.first_child() == nullptr) return scroller.style->is_right_to_left();
  const auto children = scroller.first_child()->children();
  const auto body =
      std::ranges::find_if(children, [](const Box* child) { return child->is_html("body"_name); });
  return (body == children.end() ? scroller : **body).style->is_right_to_left();
}

}  // namespace

Rect scrolling_area(const Box& box) {
  const Rect port = box.padding_box();
  const Rect overflow = box.overflow();
  const bool is_flex = box.kind == Box::Kind::flex;
  const bool starts_at_right =
      scrolls_from_right(box) != (is_flex && box.style->flex_direction == style::FlexDirection::row_reverse);
  const bool starts_at_bottom = is_flex && box.style->flex_direction == style::FlexDirection::column_reverse;
  // Its overflow starts as its border box, which is no part of what scrolls.
  return Rect::between(
      starts_at_right && overflow.x < 0 ? overflow.x : port.x,
      starts_at_bottom && overflow.y < 0 ? overflow.y : port.y,
      !starts_at_right && overflow.right() > box.rect().width ? overflow.right() : port.right(),
      !starts_at_bottom && overflow.bottom() > box.rect().height ? overflow.bottom() : port.bottom());
}

Point least_scroll(const Box& box) {
  const Point start = scrolling_area(box).origin() - box.padding_box().origin();
  return {std::round(start.x), std::round(start.y)};
}

Point most_scroll(const Box& box) {
  const Rect area = scrolling_area(box);
  const Rect port = box.padding_box();
  return {std::round(area.right() - port.x) - std::round(port.width),
          std::round(area.bottom() - port.y) - std::round(port.height)};
}

Point scroll_offset(const Box& box) {
  if (!box.is_scroller || !box.has_extras()) return {};
  Point& offset = box.mutable_extras().scroll.offset;
  if (offset == Point()) return offset;
  const Point least = least_scroll(box);
  const Point most = most_scroll(box);
  offset = {std::max(least.x, std::min(offset.x, most.x)), std::max(least.y, std::min(offset.y, most.y))};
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
      container == scroller ? scrolling_area(*scroller).inset(scroller->padding()) : container->content_box();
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

std::optional<Rect> clipped_client_rect(const Box& box, const Rect& part, const Box* root) {
  std::optional<Rect> rect = part;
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
