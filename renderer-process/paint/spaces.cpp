#include "renderer-process/paint/spaces.h"

#include "renderer-process/layout/geometry.h"
#include "renderer-process/paint/canvas.h"
#include "renderer-process/paint/painter.h"

namespace bulkhead::paint {
namespace {

using display::SpaceIndex;
using style::Overflow;
using style::PropertyId;

const style::AnimatedPart* animated_part_of(const layout::Box& box) {
  if (box.is_anonymous()) return nullptr;
  const style::ElementData& data = style::ElementData::of(*box.element);
  for (const style::Pseudo pseudo : style::kStyledParts) {
    if (data.style(pseudo) == box.style) return data.animated_part_if_any(pseudo);
  }
  return nullptr;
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
  const style::AnimatedPart* part = animated_part_of(box);
  if (part == nullptr) return value;
  std::vector<style::Animation> animations;
  for (const style::Animation& animation : part->animations) {
    if (!concerns(animation)) continue;
    animations.push_back(animation);
    std::erase_if(animations.back().tracks, [](const style::Track& track) {
      return !style::property_of(track.property).has(style::kComposited);
    });
    if (animation.is_playing() && animation.resumed_at)
      value.until = std::max(value.until, animation.end_time());
  }
  if (value.until == TimePoint()) return value;
  value.at = [base = part->base_style, animations = std::move(animations), read](TimePoint now) {
    style::ComputedStyle style = *base;
    for (const style::Animation& animation : animations) {
      animation.apply(style, now);
    }
    return read(style);
  };
  return value;
}

bool is_animated(const layout::Box& box, bool (*concerns)(const style::Animation&)) {
  const style::AnimatedPart* part = animated_part_of(box);
  return part != nullptr && std::ranges::any_of(part->animations, concerns);
}

// https://drafts.fxtf.org/css-masking/#clip-property
Rect legacy_clip(const layout::Box& box) {
  const auto edge = [&](std::size_t side, float otherwise) {
    return box.style->clip().items()[side].try_resolve(0).value_or(otherwise);
  };
  return Rect::between(edge(3, 0), edge(0, 0), edge(1, box.rect.width), edge(2, box.rect.height));
}

}  // namespace

bool user_scrolls(const layout::Box& box, bool is_vertical) {
  const auto overflow_of = [&](const layout::Box& owner) {
    return is_vertical ? owner.style->overflow_y : owner.style->overflow_x;
  };
  if (!box.is_viewport) return overflow_of(box) == Overflow::auto_ || overflow_of(box) == Overflow::scroll;
  if (box.children.empty()) return true;
  const layout::Box* owner = box.children[0].get();
  const auto body = std::ranges::find_if(
      owner->children, [](const layout::BoxRef& child) { return child->is_html("body"_name); });
  if (overflow_of(*owner) == Overflow::visible && body != owner->children.end()) owner = body->get();
  return overflow_of(*owner) != Overflow::hidden && overflow_of(*owner) != Overflow::clip;
}

bool is_stacking_context(const layout::Box& box) {
  if (box.is_anonymous()) return false;
  const style::ComputedStyle& style = *box.style;
  const bool is_item =
      box.parent->kind == layout::Box::Kind::flex || box.parent->kind == layout::Box::Kind::grid;
  return (style.z_index && (style.is_positioned() || is_item)) || style.position == style::Position::fixed ||
         style.position == style::Position::sticky || style.opacity < 1 || box.is_transformed() ||
         style.isolation == style::Isolation::isolate || is_animated(box, moves) || is_animated(box, fades);
}

SpaceIndex SpaceBuilder::add(display::Space space) {
  spaces_.push_back(std::move(space));
  return static_cast<SpaceIndex>(spaces_.size() - 1);
}

SpaceIndex SpaceBuilder::add_clip(SpaceIndex parent, const display::RoundedRect& shape) {
  return add({parent, {}, display::Clip{shape}});
}

SpaceIndex SpaceBuilder::add_movement(SpaceIndex parent, const layout::Box& box, Point origin) {
  if (const std::optional<layout::StickyConstraint> sticky = layout::StickyConstraint::of(box)) {
    // A scroller that has nowhere to go has no space.
    const display::StableId scroller_id = layout::stable_id(*layout::scroller_of(box));
    SpaceIndex scroller = parent;
    while (scroller != display::kViewportSpace && spaces_[scroller].id != scroller_id) {
      scroller = spaces_[scroller].parent;
    }
    parent = scroller == display::kViewportSpace
                 ? add({parent, {}, display::Transform{{Affine::translation(sticky->shift({}))}}})
                 : add({parent, layout::stable_id(box, layout::IdUse::sticky),
                        display::Sticky{scroller, [sticky](Point offset) { return sticky->shift(offset); }}});
  }
  if (box.is_transformed() || (!box.is_fragmented() && is_animated(box, moves))) {
    const auto read = [rect = box.border_box().moved(origin)](const style::ComputedStyle& style) {
      return style.transform_of(rect);
    };
    parent = add({parent, layout::stable_id(box, layout::IdUse::transform),
                  display::Transform{animated(box, moves, read)}});
  }
  if (box.role == layout::Box::Role::out_of_flow && !box.style->clip().empty())
    parent = add_clip(parent, {legacy_clip(box).moved(origin)});
  return parent;
}

SpaceIndex SpaceBuilder::add_opacity(SpaceIndex parent, const layout::Box& box) {
  if (box.style->opacity >= 1 && !is_animated(box, fades)) return parent;
  const auto read = [](const style::ComputedStyle& style) { return std::clamp(style.opacity, 0.0F, 1.0F); };
  return add(
      {parent, layout::stable_id(box, layout::IdUse::opacity), display::Opacity{animated(box, fades, read)}});
}

SpaceIndex SpaceBuilder::add_overflow(SpaceIndex parent, const layout::Box& box, Point origin) {
  if (!box.clips) return parent;
  display::RoundedRect port =
      rounded_border_box(*box.style, box.border_box().moved(origin)).inset(box.border);
  // With `overflow: clip`, the other direction may spill.
  constexpr float kFar = 1e6;
  if (box.style->overflow_x == Overflow::visible && !box.is_viewport)
    port = {port.rect.inset({0, -kFar, 0, -kFar})};
  if (box.style->overflow_y == Overflow::visible && !box.is_viewport)
    port = {port.rect.inset({-kFar, 0, -kFar, 0})};

  const Point most = box.is_scroller ? layout::most_scroll(box) : Point();
  const Point offset = layout::scroll_offset(box);
  const bool by_user_x = user_scrolls(box, false);
  const bool by_user_y = user_scrolls(box, true);
  const bool can_move =
      box.is_viewport || offset != Point() || (by_user_x && most.x > 0) || (by_user_y && most.y > 0);
  if (!can_move || port.is_rounded()) parent = add_clip(parent, port);
  if (!can_move) return parent;
  return add(
      {parent, layout::stable_id(box),
       display::Scroller{port.rect, most, offset, by_user_x, by_user_y, box.extras().scroll_generation}});
}

}  // namespace bulkhead::paint
