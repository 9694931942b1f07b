#include "renderer-process/paint/spaces.h"

#include "common/overloaded.h"
#include "renderer-process/layout/stable_ids.h"
#include "renderer-process/paint/canvas.h"
#include "renderer-process/paint/ink_bounds.h"
#include "renderer-process/paint/painter.h"
#include "renderer-process/style/element_data.h"

namespace bulkhead::paint {
namespace {

using display::SpaceIndex;
using style::Overflow;
using style::PropertyId;

// The compositor draws tiles 512 pixels ahead, and asks for more paint when half of the reach is used.
constexpr float kLeastReach = 1024;
// For a long page that is mostly empty, whose density says little about any one part.
constexpr float kMostReach = 16'384;

style::Pseudo pseudo_of(const layout::Box& box) {
  return !box.is_generated ? style::Pseudo::none
         : box.is_after    ? style::Pseudo::after
                           : style::Pseudo::before;
}

std::span<const style::Animation> animations_of(const layout::Box& box) {
  if (box.is_anonymous()) return {};
  return style::ElementData::of(*box.element()).animations(pseudo_of(box));
}

bool moves(const style::Animation& animation) {
  return std::ranges::any_of(
      std::array{PropertyId::transform, PropertyId::translate, PropertyId::rotate, PropertyId::scale},
      [&](PropertyId property) { return animation.animates(property); });
}

bool fades(const style::Animation& animation) {
  return animation.animates(PropertyId::opacity);
}

// Lets the compositor work the value out for itself, from copies of the box's style and animations.
template <typename Read>
auto animated(const layout::Box& box, bool (*concerns)(const style::Animation&), Read read) {
  display::Animated<decltype(read(*box.style))> value{read(*box.style)};
  std::vector<style::Animation> animations;
  for (const style::Animation& animation : animations_of(box)) {
    if (!concerns(animation)) continue;
    animations.push_back(animation);
    std::erase_if(animations.back().tracks, [](const style::Track& track) {
      return !style::property_of(track.property).has(style::kComposited);
    });
    if (animation.is_playing() && animation.resumed_at)
      value.until = std::max(value.until, animation.end_time());
  }
  if (value.until == TimePoint()) return value;
  value.at = [base = style::ElementData::of(*box.element()).base_style(pseudo_of(box)),
              animations = std::move(animations), read](TimePoint now) {
    style::ComputedStyle style = *base;
    for (const style::Animation& animation : animations) {
      animation.apply(style, now);
    }
    return read(style);
  };
  return value;
}

bool is_animated(const layout::Box& box, bool (*concerns)(const style::Animation&)) {
  return std::ranges::any_of(animations_of(box), concerns);
}

// https://drafts.fxtf.org/css-masking/#clip-property
Rect legacy_clip(const layout::Box& box) {
  const auto edge = [&](std::size_t side, float otherwise) {
    return box.style->clip().items()[side].try_resolve(0).value_or(otherwise);
  };
  return Rect::between(edge(3, 0), edge(0, 0), edge(1, box.rect().width), edge(2, box.rect().height));
}

// How far to paint before and after `offset`, along one axis. What one side has no room for goes to the
// other.
std::pair<float, float> share_reach(float reach, float offset, float most) {
  const float before = std::min(offset, std::max(reach, 2 * reach - (most - offset)));
  return {before, std::min(most - offset, 2 * reach - before)};
}

Rect widened(const Rect& rect, const Edges& by) {
  return rect.is_empty() ? rect : rect.inset({-by.top, -by.right, -by.bottom, -by.left});
}

// The least and the greatest offset that the scroller's paint is good for.
std::pair<Point, Point> painted_range(const display::Scroller& scroller) {
  const Point at = scroller.offset;
  return {{std::max(at.x - scroller.painted.left, scroller.least.x),
           std::max(at.y - scroller.painted.top, scroller.least.y)},
          {std::min(at.x + scroller.painted.right, scroller.most.x),
           std::min(at.y + scroller.painted.bottom, scroller.most.y)}};
}

// Nothing if the point is clipped away on the way in.
std::optional<Point> enter_space(const display::Space& space, std::span<const display::Space> all,
                                 Point point) {
  using Entered = std::optional<Point>;
  return std::visit(
      Overloaded{[&](const display::Transform& transform) {
                   const std::optional<Affine> inverse = transform.to_parent.value.inverse();
                   return inverse ? Entered(inverse->map(point)) : std::nullopt;
                 },
                 [&](const display::Opacity& /*opacity*/) { return Entered(point); },
                 [&](const display::Shared<display::Effects>& effects) {
                   const bool is_inside =
                       !effects->clip || path::fill_contains(*effects->clip, effects->clip_rule, point);
                   return is_inside ? Entered(point) : std::nullopt;
                 },
                 [&](const display::Clip& clip) {
                   return clip.shape.contains(point) ? Entered(point) : std::nullopt;
                 },
                 [&](const display::Scroller& scroller) {
                   return scroller.port.contains(point) ? Entered(point + scroller.offset) : std::nullopt;
                 },
                 [&](const display::Sticky& sticky) {
                   return Entered(
                       point - sticky.shift(std::get<display::Scroller>(all[sticky.scroller].effect).offset));
                 }},
      space.effect);
}

}  // namespace

const layout::Box* body_within(const layout::Box& root) {
  const auto body =
      std::ranges::find_if(root.children(), [](auto* child) { return child->is_html("body"_name); });
  return *body;
}

bool is_moved_by_compositor(const layout::Box& box) {
  return !box.is_fragmented() && (box.style->position == style::Position::sticky || is_animated(box, moves));
}

bool user_scrolls(const layout::Box& box, bool is_vertical) {
  const auto overflow_of = [&](const layout::Box& owner) {
    return is_vertical ? owner.style->overflow_y : owner.style->overflow_x;
  };
  if (!box.is_viewport) return overflow_of(box) == Overflow::auto_ || overflow_of(box) == Overflow::scroll;
  const layout::Box* owner = box.first_child();
  if (owner == nullptr) return true;
  const layout::Box* body = body_within(*owner);
  if (overflow_of(*owner) == Overflow::visible && body != nullptr) owner = body;
  return overflow_of(*owner) != Overflow::hidden && overflow_of(*owner) != Overflow::clip;
}

bool is_stacking_context(const layout::Box& box) {
  if (box.is_anonymous()) return false;
  const style::ComputedStyle& style = *box.style;
  const bool is_item =
      box.parent->kind == layout::Box::Kind::flex || box.parent->kind == layout::Box::Kind::grid;
  return (style.z_index && (style.is_positioned() || is_item)) || style.position == style::Position::fixed ||
         style.position == style::Position::sticky || style.opacity < 1 || box.is_transformed() ||
         style.isolation == style::Isolation::isolate || style.has_effects() || is_animated(box, moves) ||
         is_animated(box, fades);
}

SpaceBuilder::SpaceBuilder(const Rect& viewport, const Rect& interest, std::uint32_t budget)
    : budget_(budget) {
  add({.effect = display::Clip{{viewport}}}, interest.intersection(viewport));
}

SpaceIndex SpaceBuilder::add(display::Space space, Rect interest) {
  spaces_.push_back(std::move(space));
  interests_.push_back(interest);
  return static_cast<SpaceIndex>(spaces_.size() - 1);
}

std::vector<std::optional<Point>> SpaceBuilder::locate(Point point) const {
  std::vector<std::optional<Point>> in_space;
  for (const display::Space& space : spaces_) {
    const std::optional<Point> outside = in_space.empty() ? point : in_space[space.parent];
    in_space.push_back(outside ? enter_space(space, spaces_, *outside) : std::nullopt);
  }
  return in_space;
}

SpaceIndex SpaceBuilder::add_clip(SpaceIndex parent, const display::RoundedRect& shape) {
  return add({parent, {}, display::Clip{shape}}, interest(parent).intersection(shape.rect));
}

// Effects are part of a layer's pixels, so nothing inside them is left for the compositor to animate.
bool SpaceBuilder::is_drawn_as_one(SpaceIndex space) const {
  while (space != display::kViewportSpace &&
         !std::holds_alternative<display::Shared<display::Effects>>(spaces_[space].effect)) {
    space = spaces_[space].parent;
  }
  return space != display::kViewportSpace;
}

SpaceIndex SpaceBuilder::add_exact_transform(SpaceIndex parent, const Affine& to_parent) {
  return to_parent == Affine() ? parent : add_transform(parent, {}, {{to_parent}, true});
}

SpaceIndex SpaceBuilder::add_opacity(SpaceIndex parent, float opacity) {
  if (opacity >= 1) return parent;
  return add({parent, {}, display::Opacity{{std::max(opacity, 0.0F)}}}, interest(parent));
}

SpaceIndex SpaceBuilder::add_effects(SpaceIndex parent, display::Effects effects) {
  if (!effects.needs_group() && !effects.clip) return parent;
  const Rect inside = interest(parent).is_empty()
                          ? Rect()
                          : interest(parent).outset(effects.filter.reach()).intersection(effects.bounds);
  return add({parent, {}, display::share(std::move(effects))}, inside);
}

SpaceIndex SpaceBuilder::add_transform(SpaceIndex parent, display::StableId id,
                                       display::Transform transform) {
  if (transform.to_parent.at && is_drawn_as_one(parent)) transform.to_parent = {transform.to_parent.value};
  const std::optional<Affine> inverse = transform.to_parent.value.inverse();
  const bool may_change = transform.to_parent.at && budget_ > 0;
  const Rect inside = interest(parent).is_empty() ? Rect()
                      : may_change                ? kEverywhere
                      : inverse                   ? inverse->map(interest(parent)).intersection(kEverywhere)
                                                  : Rect();
  return add({parent, id, std::move(transform)}, inside);
}

SpaceIndex SpaceBuilder::add_sticky(SpaceIndex parent, const layout::Box& box,
                                    const layout::StickyConstraint& sticky) {
  const display::StableId scroller_id = layout::stable_id(*layout::scroller_of(box));
  SpaceIndex scroller = parent;
  while (scroller != display::kViewportSpace && spaces_[scroller].id != scroller_id) {
    scroller = spaces_[scroller].parent;
  }
  // A scroller that has nowhere to go has no space.
  if (scroller == display::kViewportSpace)
    return add_transform(parent, {}, {{Affine::translation(sticky.shift({}))}});
  const auto [least, most] = painted_range(std::get<display::Scroller>(spaces_[scroller].effect));
  return add(
      {parent, layout::stable_id(box, layout::IdUse::sticky),
       display::Sticky{scroller, [sticky](Point offset) { return sticky.shift(offset); }}},
      interest(parent).moved(-sticky.shift(least)).united(interest(parent).moved(-sticky.shift(most))));
}

SpaceIndex SpaceBuilder::add_movement(SpaceIndex parent, const layout::Box& box, Point origin) {
  if (const std::optional<layout::StickyConstraint> sticky = layout::StickyConstraint::of(box))
    parent = add_sticky(parent, box, *sticky);
  if (box.is_transformed() || (!box.is_fragmented() && is_animated(box, moves))) {
    const auto read = [rect = box.border_box().moved(origin)](const style::ComputedStyle& style) {
      return style.transform_of(rect);
    };
    parent =
        add_transform(parent, layout::stable_id(box, layout::IdUse::transform), {animated(box, moves, read)});
  }
  if (box.role == layout::Box::Role::out_of_flow && !box.style->clip().empty())
    parent = add_clip(parent, {legacy_clip(box).moved(origin)});
  return parent;
}

SpaceIndex SpaceBuilder::add_opacity(SpaceIndex parent, const layout::Box& box) {
  if (box.style->opacity >= 1 && !is_animated(box, fades)) return parent;
  if (is_drawn_as_one(parent)) return add_opacity(parent, box.style->opacity);
  const auto read = [](const style::ComputedStyle& style) { return std::clamp(style.opacity, 0.0F, 1.0F); };
  return add(
      {parent, layout::stable_id(box, layout::IdUse::opacity), display::Opacity{animated(box, fades, read)}},
      interest(parent));
}

SpaceIndex SpaceBuilder::add_overflow(SpaceIndex parent, const layout::Box& box, Point origin) {
  if (!box.clips) return parent;
  display::RoundedRect port =
      rounded_border_box(*box.style, box.border_box().moved(origin))
          .inset(box.kind == layout::Box::Kind::replaced ? box.frame() : box.border());
  // With `overflow: clip`, the other direction may spill.
  constexpr float kFar = 1e6;
  if (box.style->overflow_x == Overflow::visible && !box.is_viewport)
    port = {port.rect.inset({0, -kFar, 0, -kFar})};
  if (box.style->overflow_y == Overflow::visible && !box.is_viewport)
    port = {port.rect.inset({-kFar, 0, -kFar, 0})};

  const Point most = box.is_scroller ? layout::most_scroll(box) : Point();
  const Point least = box.is_scroller ? layout::least_scroll(box) : Point();
  const Point offset = layout::scroll_offset(box);
  const bool by_user_x = user_scrolls(box, false);
  const bool by_user_y = user_scrolls(box, true);
  const bool can_move = box.is_viewport || offset != Point() || (by_user_x && most.x > least.x) ||
                        (by_user_y && most.y > least.y);
  if (!can_move || port.is_rounded()) parent = add_clip(parent, port);
  if (!can_move) return parent;
  return add_scroller(parent, box,
                      {port.rect, most, offset, by_user_x, by_user_y, box.extras().scroll.generation, least});
}

SpaceIndex SpaceBuilder::add_scroller(SpaceIndex parent, const layout::Box& box, display::Scroller scroller) {
  Edges reach;
  const Point passed = scroller.offset - scroller.least;
  if (budget_ > 0) {
    const float pixels_per_weight =
        (scroller.travel().y + scroller.port.height) / static_cast<float>(ink_bounds(box).weight);
    const float down =
        std::clamp(pixels_per_weight * static_cast<float>(budget_) / 2, kLeastReach, kMostReach);
    if (scroller.user_scrolls_y)
      std::tie(reach.top, reach.bottom) = share_reach(down, passed.y, scroller.travel().y);
    if (scroller.user_scrolls_x)
      std::tie(reach.left, reach.right) = share_reach(kLeastReach, passed.x, scroller.travel().x);
  }
  const auto unless_to_end = [](float length, float room) { return length >= room ? INFINITY : length; };
  const Point left_over = scroller.most - scroller.offset;
  scroller.painted = {unless_to_end(reach.top, passed.y), unless_to_end(reach.right, left_over.x),
                      unless_to_end(reach.bottom, left_over.y), unless_to_end(reach.left, passed.x)};
  const Rect seen = interest(parent).intersection(scroller.port).moved(scroller.offset);
  return add({parent, layout::stable_id(box), scroller}, widened(seen, reach));
}

}  // namespace bulkhead::paint
