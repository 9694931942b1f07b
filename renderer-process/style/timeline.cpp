#include "renderer-process/style/timeline.h"

#include <cmath>
#include <map>

#include "common/text.h"
#include "renderer-process/dom/flat_tree.h"

namespace bulkhead::style {
namespace {

using Phase = Timing::Phase;

// Which entry of `transition-property` covers the property: the last that names it, or a shorthand of it.
std::optional<std::size_t> transition_entry(const ComputedStyle& style, const Property& property) {
  const std::span<const std::string> names = style.transition_property().items();
  for (std::size_t at = names.size(); at-- > 0;) {
    const std::string name = to_ascii_lower(names[at]);
    const Shorthand* shorthand = find_shorthand(name);
    if (name == property.name ||
        (shorthand != nullptr && std::ranges::count(shorthand->longhands, &property) > 0))
      return at;
  }
  return std::nullopt;
}

// `currentcolor` cannot be interpolated until it is replaced with the colour that it stands for.
StyleRef with_colors_resolved(const StyleRef& style) {
  ComputedStyle resolved = *style;
  resolved.background_color = {style->used(style->background_color)};
  resolved.set_border_top_color({style->used(style->border_top_color())});
  resolved.set_border_right_color({style->used(style->border_right_color())});
  resolved.set_border_bottom_color({style->used(style->border_bottom_color())});
  resolved.set_border_left_color({style->used(style->border_left_color())});
  resolved.set_outline_color({style->used(style->outline_color())});
  return make_ref<ComputedStyle>(std::move(resolved));
}

std::vector<double> offsets_of(const Rule& keyframe) {
  std::vector<double> offsets;
  const std::vector<Token> prelude = keyframe.prelude();
  for (const Tokens offset : split_at(prelude, ',')) {
    const bool is_percentage = offset.size() == 1 && offset[0].kind == Token::Kind::percentage;
    const double percent = is_percentage                ? offset[0].number
                           : is_keyword(offset, "from") ? 0
                           : is_keyword(offset, "to")   ? 100
                                                        : -1;
    if (percent < 0 || percent > 100) return {};
    offsets.push_back(percent / 100);
  }
  return offsets;
}

// A property that is missing from either end goes from, or to, the element's own value.
std::vector<Track> make_tracks(const Rule& keyframes, const StyleRef& base, const Easing& easing,
                               const Timeline::KeyframeResolver& resolve) {
  std::map<PropertyId, std::map<double, Keyframe>> by_property;
  for (const RuleRef& keyframe : keyframes.children()) {
    const StyleRef values = resolve(keyframe->declarations());
    const bool has_own_easing = keyframe->declarations().has(PropertyId::animation_timing_function);
    const std::vector<double> offsets = offsets_of(*keyframe);
    for (const Declaration& declaration : keyframe->declarations().declarations()) {
      const bool is_animatable =
          declaration.id < PropertyId::transition_property && declaration.id != PropertyId::display;
      if (!is_animatable) continue;
      for (const double offset : offsets) {
        by_property[declaration.id][offset] = {
            offset, values, has_own_easing ? values->animation_timing_function().cyclic(0) : easing};
      }
    }
  }
  std::vector<Track> tracks;
  for (auto& [property, by_offset] : by_property) {
    by_offset.try_emplace(0, Keyframe{0, base, easing});
    by_offset.try_emplace(1, Keyframe{1, base, easing});
    tracks.push_back({property});
    for (auto& [offset, keyframe] : by_offset) {
      tracks.back().keyframes.push_back(std::move(keyframe));
    }
  }
  return tracks;
}

// The compositor cannot animate what is inside an <svg>, a filter, a clip path or a mask: it has no layer of
// its own.
bool is_drawn_with_ancestor(const dom::Element& element, Pseudo pseudo) {
  for (const dom::Element* above = pseudo == Pseudo::none ? dom::flat_parent(element) : &element;
       above != nullptr; above = dom::flat_parent(*above)) {
    const ComputedStyle* style = style_of(*above);
    if (above->is_svg() || (style != nullptr && style->has_effects())) return true;
  }
  return false;
}

}  // namespace

void Timeline::style_changed(dom::Element& element, Pseudo pseudo, const StyleRef& new_base,
                             const RuleSet& rules, const KeyframeResolver& resolve) {
  const Owner owner{element, pseudo};
  if (new_base) {
    update_transitions(owner, new_base);
    update_animations(owner, new_base, rules, resolve);
  } else {
    cancel_if(owner, [](const Animation& /*any*/) { return true; });
  }
  AnimatedPart* part = owner.data().animated_part_if_any(pseudo);
  if (part == nullptr) return;
  part->base_style = new_base;
  if (animated_.insert(&element).second) order_.push_back(&element);
}

void Timeline::update_transitions(const Owner& owner, const StyleRef& new_base) {
  const StyleRef old_base = owner.data().base_style(owner.pseudo);
  const StyleRef& shown = owner.data().style(owner.pseudo);
  cancel_if(owner, [&](const Animation& running) {
    if (!running.is_transition) return false;
    const Property& property = property_of(running.tracks[0].property);
    return !property.is_equal(*old_base, *new_base) || !transition_entry(*new_base, property);
  });
  const auto takes_time = [](const List<Seconds>& times) {
    return std::ranges::any_of(times.items(), [](Seconds time) { return time.count > 0; });
  };
  if (!old_base || old_base == new_base ||
      !(takes_time(new_base->transition_duration()) || takes_time(new_base->transition_delay())))
    return;

  // All the transitions that start now share these.
  StyleRef from_style;
  StyleRef to_style;
  for (const Property& property : all_properties()) {
    const auto entry =
        property.is_equal(*old_base, *new_base) ? std::nullopt : transition_entry(*new_base, property);
    if (!entry || property.is_equal(*shown, *new_base)) continue;
    const Timing timing{.delay = new_base->transition_delay().cyclic(*entry).count,
                        .duration = new_base->transition_duration().cyclic(*entry).count,
                        .fill = FillMode::backwards};
    if (!from_style) {
      from_style = with_colors_resolved(shown);
      to_style = with_colors_resolved(new_base);
    }
    const Keyframe from{0, from_style, new_base->transition_timing_function().cyclic(*entry)};
    const Keyframe to{1, to_style};
    ComputedStyle between = *new_base;
    if (timing.delay + timing.duration <= 0 || !property.blend(*from.values, *to.values, 0, between))
      continue;
    owner.animations().push_back({.is_transition = true,
                                  .name = property.name,
                                  .timing = timing,
                                  .tracks = {{property.id, {from, to}}}});
  }
}

void Timeline::update_animations(const Owner& owner, const StyleRef& new_base, const RuleSet& rules,
                                 const KeyframeResolver& resolve) {
  const ComputedStyle& style = *new_base;
  const std::span<const std::string> names = style.animation_name().items();
  cancel_if(owner, [&](const Animation& running) {
    return !running.is_transition &&
           (std::ranges::count(names, running.name) == 0 || rules.keyframes_named(running.name) == nullptr);
  });
  for (std::size_t at = 0; at < names.size(); ++at) {
    const Rule* keyframes = rules.keyframes_named(names[at]);
    if (keyframes == nullptr) continue;
    std::vector<Animation>& animations = owner.animations();
    const auto running = std::ranges::find_if(
        animations, [&](const Animation& each) { return !each.is_transition && each.name == names[at]; });
    Animation& animation =
        running != animations.end() ? *running : animations.emplace_back(Animation{.name = names[at]});
    animation.timing = {style.animation_delay().cyclic(at).count, style.animation_duration().cyclic(at).count,
                        style.animation_iteration_count().cyclic(at), style.animation_direction().cyclic(at),
                        style.animation_fill_mode().cyclic(at)};
    animation.tracks =
        make_tracks(*keyframes, new_base, style.animation_timing_function().cyclic(at), resolve);
    animation.is_paused = style.animation_play_state().cyclic(at) == PlayState::paused;
    if (animation.is_paused) {
      animation.elapsed_before = animation.elapsed_at(now_);
      animation.resumed_at.reset();
    }
  }
}

void Timeline::cancel_if(const Owner& owner, const std::function<bool(const Animation&)>& is_over) {
  if (owner.data().animations(owner.pseudo).empty()) return;
  std::erase_if(owner.animations(), [&](const Animation& animation) {
    if (!is_over(animation)) return false;
    const Phase phase = animation.reported.phase;
    if (phase == Phase::before || phase == Phase::active) {
      queue_event(owner, animation, "cancel",
                  std::max(animation.elapsed_at(now_) - animation.timing.delay, 0.0));
    }
    return true;
  });
}

StyleRef Timeline::animated_style(dom::Element& element, Pseudo pseudo, StyleRef base) {
  ElementData& data = ElementData::of(element);
  const AnimatedPart* part = data.animated_part_if_any(pseudo);
  if (part == nullptr) return base;
  if (part->animations.empty()) {
    data.drop_animated_part(pseudo);
    const auto is_animated = [&](Pseudo each) { return data.animated_part_if_any(each) != nullptr; };
    if (std::ranges::none_of(kStyledParts, is_animated)) animated_.erase(&element);
    return base;
  }
  const Ref<ComputedStyle> style = make_ref<ComputedStyle>(*base);
  for (const Animation& animation : part->animations) {
    animation.apply(*style, now_);
  }
  return style;
}

void Timeline::for_each_animation(const std::function<void(const Owner&, Animation&)>& visit) const {
  for (dom::Element* element : order_) {
    if (!animated_.contains(element)) continue;
    for (const Pseudo pseudo : kStyledParts) {
      const Owner owner{*element, pseudo};
      if (owner.data().animations(pseudo).empty()) continue;
      for (Animation& animation : owner.animations()) {
        visit(owner, animation);
      }
    }
  }
}

std::vector<dom::Element*> Timeline::advance(TimePoint now) {
  now_ = std::max(now, now_);
  std::unordered_set<dom::Element*> seen;
  std::erase_if(order_, [&](dom::Element* element) {
    return !animated_.contains(element) || !seen.insert(element).second;
  });

  std::vector<dom::Element*> changing;
  for_each_animation([&](const Owner& owner, Animation& animation) {
    if (animation.is_playing()) changing.push_back(&owner.element);
    report_progress(owner, animation);
  });
  for (dom::Element* element : changing) {
    for (const Pseudo pseudo : kStyledParts) {
      cancel_if({*element, pseudo}, [](const Animation& each) {
        return each.is_transition && each.reported.phase == Phase::after;
      });
    }
  }
  return changing;
}

bool Timeline::start_waiting(TimePoint now) {
  bool any_started = false;
  for_each_animation([&](const Owner& /*owner*/, Animation& animation) {
    if (animation.resumed_at || animation.is_paused) return;
    animation.resumed_at = now;
    any_started = true;
  });
  return any_started;
}

void Timeline::stop() {
  is_stopped_ = true;
  events_.clear();
}

// https://drafts.csswg.org/css-animations-2/#event-dispatch
void Timeline::report_progress(const Owner& owner, Animation& animation) {
  const Timing& timing = animation.timing;
  const Timing::Sample current = timing.at(animation.elapsed_at(now_));
  const Timing::Sample previous = std::exchange(animation.reported, current);
  const double skipped = std::clamp(-timing.delay, 0.0, timing.active_duration());
  if (animation.is_transition && previous.phase == Phase::idle) queue_event(owner, animation, "run", skipped);
  if (previous.phase < Phase::active && current.phase >= Phase::active)
    queue_event(owner, animation, "start", skipped);
  if (previous.phase == Phase::active && current.phase == Phase::active &&
      current.iteration != previous.iteration) {
    queue_event(owner, animation, "iteration", current.iteration * timing.duration);
  }
  if (previous.phase != Phase::after && current.phase == Phase::after)
    queue_event(owner, animation, "end", timing.active_duration());
}

void Timeline::queue_event(const Owner& owner, const Animation& animation, const char* what, double elapsed) {
  // A hidden page fires none, and must not collect them for ever.
  constexpr std::size_t kMostWaitingEvents = 100'000;
  if (is_stopped_ || !owner.element.is_connected() || events_.size() == kMostWaitingEvents) return;
  const std::string kind = animation.is_transition ? "transition" : "animation";
  events_.push_back(
      {owner.element, owner.pseudo, animation.is_transition, kind + what, animation.name, elapsed});
}

Timeline::Outlook Timeline::outlook() const {
  Outlook outlook{.needs_every_frame = !events_.empty(), .will_end = !events_.empty()};
  for_each_animation([&](const Owner& owner, const Animation& animation) {
    if (!animation.is_playing()) return;
    const Phase phase = animation.reported.phase;
    outlook.needs_every_frame |=
        phase == Phase::active && is_drawn_with_ancestor(owner.element, owner.pseudo);
    outlook.needs_every_frame |= phase == Phase::idle || !animation.resumed_at ||
                                 (phase == Phase::active && !animation.is_composited());
    outlook.next_event = std::min(outlook.next_event, animation.next_event_time());
    outlook.will_end |= !std::isinf(animation.timing.iterations);
  });
  return outlook;
}

}  // namespace bulkhead::style
