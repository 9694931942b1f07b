#include "renderer-process/style/timeline.h"

#include <cmath>
#include <functional>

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

// A change that a script's animation hides starts no transition:
// https://drafts.csswg.org/css-transitions/#before-change-style
bool is_hidden_by_script(const AnimatedPart* part, PropertyId property, TimePoint now) {
  const auto sets_it = [&](const ScriptKeyframe& keyframe) { return keyframe.declarations.has(property); };
  return part != nullptr && std::ranges::any_of(part->by_scripts, [&](const ScriptAnimation& animation) {
           return animation.playback.sample_at(now).progress &&
                  std::ranges::any_of(*animation.keyframes, sets_it);
         });
}

std::optional<std::string_view> variable_of(const ComputedStyle& style, std::string_view name) {
  return find_custom_property(style.custom_properties.get(), name);
}

Timing transition_timing(const ComputedStyle& style, std::size_t entry) {
  return {.delay = style.transition_delay().cyclic(entry).count,
          .duration = style.transition_duration().cyclic(entry).count,
          .fill = FillMode::backwards};
}

AnimationId id_of(const ScriptAnimation& animation) {
  return animation.playback.id;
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
  if (new_base) update_script_animations(*part, new_base, resolve);
  part->base_style = new_base;
  if (animated_.insert(&element).second) order_.push_back(&element);
}

void Timeline::update_transitions(const Owner& owner, const StyleRef& new_base) {
  const StyleRef old_base = owner.data().base_style(owner.pseudo);
  const StyleRef& shown = owner.data().style(owner.pseudo);
  cancel_if(owner, [&](const Animation& running) {
    if (!running.is_transition()) return false;
    if (running.tracks.empty()) {
      return variable_of(*old_base, running.name) != variable_of(*new_base, running.name) ||
             std::ranges::count(new_base->transition_property().items(), running.name) == 0;
    }
    const Property& property = property_of(running.tracks[0].property);
    return !property.is_equal(*old_base, *new_base) || !transition_entry(*new_base, property);
  });
  const auto takes_time = [](const List<Seconds>& times) {
    return std::ranges::any_of(times.items(), [](Seconds time) { return time.count > 0; });
  };
  if (!old_base || old_base == new_base || !starts_transitions ||
      !(takes_time(new_base->transition_duration()) || takes_time(new_base->transition_delay())))
    return;

  if (old_base->custom_properties != new_base->custom_properties)
    start_variable_transitions(owner, old_base, new_base);

  // All the transitions that start now share these.
  StyleRef from_style;
  StyleRef to_style;
  for (const Property& property : all_properties()) {
    const auto entry =
        property.is_equal(*old_base, *new_base) ? std::nullopt : transition_entry(*new_base, property);
    if (!entry || property.is_equal(*shown, *new_base) ||
        is_hidden_by_script(owner.data().animated_part_if_any(owner.pseudo), property.id, now_))
      continue;
    const Timing timing = transition_timing(*new_base, *entry);
    if (!from_style) {
      from_style = with_colors_resolved(shown);
      to_style = with_colors_resolved(new_base);
    }
    const Keyframe from{0, from_style, new_base->transition_timing_function().cyclic(*entry)};
    const Keyframe to{1, to_style};
    ComputedStyle between = *new_base;
    if (timing.delay + timing.duration <= 0 || !property.blend(*from.values, *to.values, 0, between))
      continue;
    owner.animations().push_back({.kind = Animation::Kind::transition,
                                  .id = next_animation_id(),
                                  .name = property.name,
                                  .timing = timing,
                                  .tracks = {{property.id, {from, to}}}});
  }
}

// A departure: `transition-property` must name the custom property, as `all` does not cover it.
void Timeline::start_variable_transitions(const Owner& owner, const StyleRef& old_base,
                                          const StyleRef& new_base) {
  const StyleRef& shown = owner.data().style(owner.pseudo);
  const std::span<const std::string> names = new_base->transition_property().items();
  for (std::size_t entry = 0; entry < names.size(); ++entry) {
    const std::string& name = names[entry];
    const PropertyRegistration* type = registry_.find(name);
    const auto from = variable_of(*shown, name);
    const auto to = variable_of(*new_base, name);
    const Timing timing = transition_timing(*new_base, entry);
    if (type == nullptr || !from || !to || from == to || variable_of(*old_base, name) == to ||
        timing.end_time() == 0 || !type->blend(*from, *to, 0))
      continue;
    owner.animations().push_back(
        {.kind = Animation::Kind::transition,
         .id = next_animation_id(),
         .name = name,
         .timing = timing,
         .variable_tracks = {
             {name, {{0, shown, new_base->transition_timing_function().cyclic(entry)}, {1, new_base}}}}});
  }
}

void Timeline::update_animations(const Owner& owner, const StyleRef& new_base, const RuleSet& rules,
                                 const KeyframeResolver& resolve) {
  const ComputedStyle& style = *new_base;
  const std::span<const std::string> names = style.animation_name().items();
  cancel_if(owner, [&](const Animation& running) {
    return running.kind == Animation::Kind::keyframes_rule &&
           (std::ranges::count(names, running.name) == 0 || rules.keyframes_named(running.name) == nullptr);
  });
  for (std::size_t at = 0; at < names.size(); ++at) {
    const Rule* keyframes = rules.keyframes_named(names[at]);
    if (keyframes == nullptr) continue;
    std::vector<Animation>& animations = owner.animations();
    const auto running = std::ranges::find_if(animations, [&](const Animation& each) {
      return each.kind == Animation::Kind::keyframes_rule && each.name == names[at];
    });
    Animation& animation =
        running != animations.end()
            ? *running
            : animations.emplace_back(Animation{.id = next_animation_id(), .name = names[at]});
    animation.set_tracks(tracks_of_rule(*keyframes, style.animation_timing_function().cyclic(at), resolve));
    if (animation.is_controlled_by_script) continue;
    animation.timing = {style.animation_delay().cyclic(at).count, style.animation_duration().cyclic(at).count,
                        style.animation_iteration_count().cyclic(at), style.animation_direction().cyclic(at),
                        style.animation_fill_mode().cyclic(at)};
    animation.is_paused = style.animation_play_state().cyclic(at) == PlayState::paused;
    if (animation.is_paused) {
      animation.elapsed_before = animation.elapsed_at(now_);
      animation.resumed_at.reset();
    }
  }
}

// They go on top of the others, and keep their tracks while neither their keyframes nor the style has
// changed.
void Timeline::update_script_animations(AnimatedPart& part, const StyleRef& new_base,
                                        const KeyframeResolver& resolve) {
  const auto is_by_script = [](const Animation& animation) {
    return animation.kind == Animation::Kind::script;
  };
  const bool is_current = !std::exchange(part.script_keyframes_changed, false) && part.base_style == new_base;
  if (is_current && std::ranges::is_partitioned(part.animations, std::not_fn(is_by_script))) return;
  std::erase_if(part.animations, is_by_script);
  for (const ScriptAnimation& animation : part.by_scripts) {
    part.animations.emplace_back(animation.playback)
        .set_tracks(tracks_of_script(*animation.keyframes, resolve));
  }
}

void Timeline::report_cancel(const Owner& owner, const Animation& animation) {
  const Phase phase = animation.reported.phase;
  if (phase == Phase::before || phase == Phase::active)
    queue_event(owner, animation, "cancel",
                std::max(animation.elapsed_at(now_) - animation.timing.delay, 0.0));
}

void Timeline::cancel(dom::Element& element, Pseudo pseudo, AnimationId id) {
  const Owner owner{element, pseudo};
  Animation* animation = find_animation(element, pseudo, id);
  if (animation == nullptr) return;
  if (animation->is_transition())
    return cancel_if(owner, [&](const Animation& each) { return each.id == id; });
  report_cancel(owner, *animation);
  animation->is_cancelled = true;
  animation->reported = {};
}

void Timeline::cancel_if(const Owner& owner, const std::function<bool(const Animation&)>& is_over) {
  if (owner.data().animations(owner.pseudo).empty()) return;
  std::erase_if(owner.animations(), [&](const Animation& animation) {
    if (!is_over(animation)) return false;
    report_cancel(owner, animation);
    return true;
  });
}

StyleRef Timeline::animated_style(dom::Element& element, Pseudo pseudo, StyleRef base) {
  ElementData& data = ElementData::of(element);
  const AnimatedPart* part = data.animated_part_if_any(pseudo);
  if (part == nullptr) return base;
  if (part->animations.empty()) {
    if (part->by_scripts.empty()) data.drop_animated_part(pseudo);
    const auto is_animated = [&](Pseudo each) { return !data.animations(each).empty(); };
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
    const bool was_playing = animation.is_playing();
    const Phase phase_before = animation.reported.phase;
    report_progress(owner, animation);
    if (was_playing || animation.reported.phase != phase_before) changing.push_back(&owner.element);
  });
  for (dom::Element* element : changing) {
    for (const Pseudo pseudo : kStyledParts) {
      cancel_if({*element, pseudo}, [](const Animation& each) {
        return each.is_transition() && each.reported.phase == Phase::after;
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
  const Timing::Sample current = animation.sample_at(now_);
  const Timing::Sample previous = std::exchange(animation.reported, current);
  const double skipped = std::clamp(-timing.delay, 0.0, timing.active_duration());
  if (animation.is_transition() && previous.phase == Phase::idle)
    queue_event(owner, animation, "run", skipped);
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
  if (animation.kind == Animation::Kind::script) return;
  if (is_stopped_ || !owner.element.is_connected() || events_.size() == kMostWaitingEvents) return;
  const std::string kind = animation.is_transition() ? "transition" : "animation";
  events_.push_back(
      {owner.element, owner.pseudo, animation.is_transition(), kind + what, animation.name, elapsed});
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

bool set_script_animation(dom::Element& element, Pseudo pseudo, ScriptAnimation animation) {
  AnimatedPart& part = ElementData::of(element).animated_part(pseudo);
  const AnimationId id = id_of(animation);
  if (Animation* playing = find_animation(element, pseudo, id)) {
    playing->take_playback_of(animation.playback);
    playing->reported = {};
  }
  auto known = std::ranges::lower_bound(part.by_scripts, id, {}, id_of);
  if (known == part.by_scripts.end() || id_of(*known) != id) known = part.by_scripts.emplace(known);
  part.script_keyframes_changed |= known->keyframes != animation.keyframes;
  *known = std::move(animation);
  return part.script_keyframes_changed;
}

void remove_script_animation(dom::Element& element, Pseudo pseudo, AnimationId id) {
  AnimatedPart* part = ElementData::of(element).animated_part_if_any(pseudo);
  if (part == nullptr) return;
  std::erase_if(part->by_scripts, [&](const ScriptAnimation& each) { return id_of(each) == id; });
  std::erase_if(part->animations, [&](const Animation& each) { return each.id == id; });
}

Animation* find_animation(const dom::Element& element, Pseudo pseudo, AnimationId id) {
  const ElementData* data = ElementData::find(element);
  AnimatedPart* part = data == nullptr ? nullptr : data->animated_part_if_any(pseudo);
  if (part == nullptr) return nullptr;
  const auto found = std::ranges::find(part->animations, id, &Animation::id);
  return found == part->animations.end() ? nullptr : &*found;
}

}  // namespace bulkhead::style
