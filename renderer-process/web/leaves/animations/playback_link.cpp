// Keeps a WebAnimation and the style::Animation that is played for it in step.

#include <algorithm>
#include <map>

#include "renderer-process/style/style_engine.h"
#include "renderer-process/web/leaves/animations/web_animation.h"
#include "renderer-process/web/leaves/cssom/resolved_values.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

// The compositor has a copy of the animation, so it needs a new display list even if no style changes.
void report_to_view(dom::Element& element, bool needs_new_tracks) {
  View* view = element.is_connected() ? View::of(element) : nullptr;
  if (view == nullptr) return;
  if (needs_new_tracks) view->stale_styles().keyframes_changed(element);
  view->stale_styles().playback_changed(element);
  view->invalidate_paint();
}

}  // namespace

js::Root<WebAnimation> WebAnimation::for_css(Window& window, EffectTarget target,
                                             const style::Animation& playing) {
  for (WebAnimation* known : ElementAnimations::of(*target.element).animations) {
    if (known->number_ == playing.id) return known;
  }
  WindowAnimations& all = WindowAnimations::of(window);
  js::Root<WebAnimation> made = js::make<WebAnimation>(window, &all.timeline());
  made->kind_ = playing.kind;
  made->number_ = playing.id;
  made->css_name_ = playing.name;
  made->follows_style_ = true;
  made->effect_ = js::make<KeyframeEffect>(target, EffectTiming(playing.timing),
                                           keyframes_of_tracks(playing.tracks), Composite::replace)
                      .get();
  made->effect_->animation = made.get();
  made->move_to(target);
  all.watch(*made);
  return made;
}

WebAnimation& WebAnimation::synced() {
  if (!follows_style_) return *this;
  if (View* view = View::of(*played_on_.element)) view->styles();
  follow_style();
  follow_pending_task();
  update_finished_state(false);
  return *this;
}

void WebAnimation::follow_style() {
  const AnimationClock::Moment now = moment();
  const style::Animation* playing = style::find_animation(*played_on_.element, played_on_.pseudo, number_);
  if (playing == nullptr) {
    // Style drops a transition that has run its course. The two clocks may differ by their rounding.
    constexpr double kRounding = 1;
    const bool has_ended =
        kind_ == Kind::transition && clock_.current_time(now) >= now.effect_end - kRounding;
    follows_style_ = false;
    move_to({});
    if (!has_ended || !clock_.finish(now)) become_idle();
    return;
  }
  if (playing->is_controlled_by_script || !now.timeline_time) return;
  effect_->timing = EffectTiming(playing->timing);
  const double elapsed_before = playing->elapsed_before * kMillisecondsPerSecond;
  if (playing->is_paused) {
    clock_ = {.hold_time = elapsed_before};
  } else if (playing->resumed_at) {
    clock_.set_start_time(
        std::min(timeline_->time_at(*playing->resumed_at), *now.timeline_time) - elapsed_before, now);
  } else if (!clock_.start_time) {
    clock_ = {.hold_time = elapsed_before, .pending = AnimationClock::Pending::play};
  }
}

void WebAnimation::stop_following_style() {
  if (!std::exchange(follows_style_, false)) return;
  if (View* view = View::of(*played_on_.element))
    view->stale_styles().timeline().cancel(*played_on_.element, played_on_.pseudo, number_);
  report_to_view(*played_on_.element, false);
  move_to({});
  number_ = style::next_animation_id();
}

style::Animation WebAnimation::playback() const {
  const bool is_running = !clock_.hold_time && clock_.pending != AnimationClock::Pending::pause;
  style::Animation playback{.kind = Kind::script, .id = number_, .timing = effect_->timing.to_style()};
  playback.elapsed_before = current_time().value_or(0) / kMillisecondsPerSecond;
  if (is_running) playback.resumed_at = WindowAnimations::of(window_).now();
  playback.rate = clock_.rate;
  playback.is_paused = !is_running;
  return playback;
}

void WebAnimation::move_to(EffectTarget target) {
  if (played_on_.element != nullptr) std::erase(ElementAnimations::of(*played_on_.element).animations, this);
  played_on_ = target;
  if (target.element != nullptr) ElementAnimations::of(*target.element).animations.push_back(this);
}

void WebAnimation::tell_style_of_control() {
  if (follows_style_) {
    if (style::Animation* playing = style::find_animation(*played_on_.element, played_on_.pseudo, number_))
      playing->is_controlled_by_script = true;
  }
  tell_style();
}

void WebAnimation::tell_style() {
  if (follows_style_) {
    if (!current_time()) return stop_following_style();
    const style::Animation wanted = playback();
    style::Animation* playing = style::find_animation(*played_on_.element, played_on_.pseudo, number_);
    if (playing == nullptr || !playing->is_controlled_by_script) return;
    playing->take_playback_of(wanted);
    return report_to_view(*played_on_.element, false);
  }
  const bool is_played = is_relevant() && effect_->target.element != nullptr;
  const EffectTarget target = is_played ? effect_->target : EffectTarget();
  if (target != played_on_) {
    if (played_on_.element != nullptr) {
      style::remove_script_animation(*played_on_.element, played_on_.pseudo, number_);
      report_to_view(*played_on_.element, false);
    }
    move_to(target);
  }
  if (is_played)
    report_to_view(*target.element, style::set_script_animation(*target.element, target.pseudo,
                                                                {playback(), effect_->for_style()}));
}

// https://drafts.csswg.org/web-animations-1/#commit-computed-styles. The values are those that the element
// shows, which takes in any later animation of the same properties.
void WebAnimation::commit_styles() {
  if (effect_ == nullptr || effect_->target.element == nullptr) return;
  dom::Element& element = *effect_->target.element;
  if (effect_->target.pseudo != style::Pseudo::none)
    throw js::dom_exception("NoModificationAllowedError", "a pseudo-element has no style attribute");
  if (!computed_style(element, style::Pseudo::none) || style::style_of(element) == nullptr)
    throw js::dom_exception("InvalidStateError", "the animation's element is not being rendered");

  // One that has finished commits its last values, even if it does not fill or has been replaced.
  const bool is_over = play_state() == AnimationPlayState::finished && played_on_.element == nullptr;
  if (is_over) {
    style::Animation filling = playback();
    filling.timing.fill = style::FillMode::both;
    report_to_view(
        element, style::set_script_animation(element, style::Pseudo::none, {filling, effect_->for_style()}));
    move_to(effect_->target);
  }
  std::map<std::string, std::string> values;
  const style::StyleRef shown = computed_style(element, style::Pseudo::none);
  for (const std::string& name : effect_->animated_properties()) {
    const style::Property* property = style::find_property(name);
    values[name] = property != nullptr ? computed_value(*shown, *property)
                                       : resolved_value(element, style::Pseudo::none, name);
  }
  if (is_over) tell_style();

  for (const auto& [name, value] : values) {
    style::inline_style_of(element).set(name, style::tokenize(value));
  }
  if (!values.empty()) style::save_inline_style(element);
}

}  // namespace bulkhead::web
