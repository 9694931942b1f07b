#include "renderer-process/web/leaves/animations/web_animation.h"

#include <algorithm>
#include <cmath>

#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/web/scope/browser_events.h"

namespace bulkhead::web {
namespace {

js::Exception endless_error(std::string_view action) {
  return js::dom_exception("InvalidStateError",
                           fmt::format("cannot {} an animation that would never reach its end", action));
}

}  // namespace

js::Value WebAnimation::LazyPromise::get(WebAnimation& result) {
  if (promise.get().is_undefined()) {
    promise = js::Promise::pending().value();
    if (is_resolved) resolve(result);
  }
  return promise.get();
}

void WebAnimation::LazyPromise::resolve(WebAnimation& result) {
  is_resolved = true;
  if (!promise.get().is_undefined()) js::Promise(promise.get()).resolve(js::Value::of(&result));
}

void WebAnimation::LazyPromise::abort() {
  if (!is_resolved && !promise.get().is_undefined()) {
    const js::Promise pending(promise.get());
    pending.mark_as_handled();
    pending.reject(js::dom_exception("AbortError", "the animation was cancelled").value);
  }
  *this = {};
}

ElementAnimations& ElementAnimations::of(dom::Element& element) {
  return dom::view_of<ElementAnimations>(element, dom::View::animations);
}

void ElementAnimations::trace(js::Tracer& tracer) const {
  for (const WebAnimation* animation : animations) {
    tracer(animation);
  }
}

WebAnimation::WebAnimation(Window& window, DocumentTimeline* timeline)
    : window_(window), number_(style::next_animation_id()), timeline_(timeline) {}

const js::Interface& WebAnimation::interface() const {
  return kind_ == Kind::script       ? own_interface
         : kind_ == Kind::transition ? css_transition_interface
                                     : css_animation_interface;
}

void WebAnimation::trace(js::Tracer& tracer) const {
  EventTarget::trace(tracer);
  tracer(&window_);
  tracer(effect_);
  tracer(timeline_);
  tracer(played_on_.element);
  tracer(ready_.promise);
  tracer(finished_.promise);
}

js::Value WebAnimation::ready() {
  return ready_.get(*this);
}

js::Value WebAnimation::finished() {
  return finished_.get(*this);
}

AnimationClock::Moment WebAnimation::moment() const {
  return {timeline_ == nullptr ? std::nullopt : timeline_->current_time(),
          effect_ == nullptr ? 0 : effect_->timing.end_time()};
}

style::Timing::Sample WebAnimation::sample() const {
  const Time time = current_time();
  if (effect_ == nullptr || !time) return {};
  return effect_->timing.to_style().at(*time / kMillisecondsPerSecond, clock_.rate < 0);
}

bool WebAnimation::is_relevant() const {
  using Phase = style::Timing::Phase;
  const style::Timing::Sample now = sample();
  const bool is_ahead =
      (now.phase == Phase::before && clock_.rate > 0) || (now.phase == Phase::after && clock_.rate < 0);
  return replace_state_ != ReplaceState::removed && (now.progress || is_ahead);
}

void WebAnimation::set_effect(KeyframeEffect* effect) {
  if (effect == effect_) return;
  if (effect != nullptr && effect->animation != nullptr) effect->animation->set_effect(nullptr);
  if (effect_ != nullptr) effect_->animation = nullptr;
  effect_ = effect;
  if (effect != nullptr) effect->animation = this;
  keyframes_changed();
}

void WebAnimation::set_timeline(DocumentTimeline* timeline) {
  if (std::exchange(timeline_, timeline) == timeline) return;
  if (clock_.start_time) clock_.hold_time.reset();
  changed_by_script(false);
}

void WebAnimation::set_current_time(Time time) {
  if (!time && current_time()) throw js::type_error("an animation's currentTime cannot be set to null");
  if (!time) return;
  clock_.seek(*time, moment());
  changed_by_script(true);
}

void WebAnimation::set_start_time(Time time) {
  clock_.set_start_time(time, moment());
  changed_by_script(true);
}

void WebAnimation::set_rate(double rate) {
  const Time before = current_time();
  clock_.pending_rate.reset();
  clock_.rate = rate;
  set_current_time(before);
}

void WebAnimation::update_rate(double rate) {
  clock_.update_rate(rate, moment());
  changed_by_script(false);
}

void WebAnimation::play() {
  if (!clock_.play(true, moment())) throw endless_error("rewind");
  changed_by_script(false);
}

void WebAnimation::pause() {
  if (!clock_.pause(moment())) throw endless_error("rewind");
  changed_by_script(false);
}

void WebAnimation::reverse() {
  if (!moment().timeline_time)
    throw js::dom_exception("InvalidStateError", "the animation has no active timeline");
  AnimationClock reversed = clock_;
  reversed.pending_rate = -clock_.effective_rate() + 0.0;
  if (!reversed.play(true, moment())) throw endless_error("reverse");
  clock_ = reversed;
  changed_by_script(false);
}

void WebAnimation::finish() {
  if (!clock_.finish(moment())) throw endless_error("finish");
  changed_by_script(true);
  notify_finished();
}

void WebAnimation::cancel() {
  become_idle();
  tell_style_of_control();
}

// https://drafts.csswg.org/web-animations-1/#canceling-an-animation-section
void WebAnimation::become_idle() {
  if (play_state() == AnimationPlayState::idle) return;
  if (!ready_.is_resolved) {
    ready_.abort();
    ready_.is_resolved = true;
  }
  clock_.cancel();
  finished_.abort();
  queue_event("cancel");
}

void WebAnimation::persist() {
  replace_state_ = ReplaceState::persisted;
  tell_style();
}

void WebAnimation::timing_changed() {
  changed_by_script(false);
}

void WebAnimation::keyframes_changed() {
  stop_following_style();
  changed_by_script(false);
}

void WebAnimation::changed_by_script(bool did_seek) {
  follow_pending_task();
  update_finished_state(did_seek);
  tell_style_of_control();
  if (play_state() != AnimationPlayState::idle) WindowAnimations::of(window_).watch(*this);
}

// `ready` is pending for just as long as the clock has a pending task.
void WebAnimation::follow_pending_task() {
  const bool is_pending = clock_.pending != AnimationClock::Pending::none;
  if (is_pending && ready_.is_resolved) ready_ = {};
  if (!is_pending && !ready_.is_resolved) ready_.resolve(*this);
}

// https://drafts.csswg.org/web-animations-1/#updating-the-finished-state
void WebAnimation::update_finished_state(bool did_seek) {
  clock_.update_finished_state(did_seek, moment());
  if (play_state() != AnimationPlayState::finished) {
    if (finished_.is_resolved) finished_ = {};
  } else if (!finished_.is_resolved && !std::exchange(is_finish_queued_, true)) {
    js::queue_microtask("animation", [self = js::Root(this)] {
      self->is_finish_queued_ = false;
      self->notify_finished();
    });
  }
}

void WebAnimation::notify_finished() {
  if (finished_.is_resolved || play_state() != AnimationPlayState::finished) return;
  finished_.resolve(*this);
  queue_event("finish");
}

void WebAnimation::queue_event(const char* type) {
  if (window_.is_shut_down()) return;
  const js::Root<dom::Event> event = make_event(
      playback_event_interface, type,
      {{"currentTime", js::to_js(current_time())}, {"timelineTime", js::to_js(moment().timeline_time)}});
  WindowAnimations::of(window_).queue_event(*this, *event);
}

void WebAnimation::update_for_frame() {
  if (follows_style_) follow_style();
  const AnimationClock before = clock_;
  clock_.complete_pending_task(moment());
  follow_pending_task();
  update_finished_state(false);
  const bool has_changed = before.pending != clock_.pending || before.hold_time != clock_.hold_time;
  if (has_changed) tell_style();
  notify_finished();
}

std::optional<TimePoint> WebAnimation::next_update() const {
  constexpr double kAsGoodAsNever = 1e11;
  const AnimationClock::Moment now = moment();
  if (!now.timeline_time) return std::nullopt;
  const TimePoint frame_time = WindowAnimations::of(window_).now();
  if (clock_.pending != AnimationClock::Pending::none) return frame_time;
  const AnimationPlayState state = clock_.play_state(now);
  if (state == AnimationPlayState::finished && !finished_.is_resolved) return frame_time;
  if (state != AnimationPlayState::running)
    return follows_style_ ? std::optional(TimePoint::max()) : std::nullopt;
  const double wait = ((clock_.rate < 0 ? 0 : now.effect_end) - *clock_.current_time(now)) / clock_.rate;
  if (std::abs(wait) < kAsGoodAsNever)
    return frame_time + std::chrono::ceil<Duration>(std::chrono::duration<double, std::milli>(wait));
  // An endless animation has nothing to report, unless style cancels it. Its element keeps it alive.
  return follows_style_ ? std::optional(TimePoint::max()) : std::nullopt;
}

// https://drafts.csswg.org/web-animations-1/#removing-replaced-animations
bool WebAnimation::is_replaceable() const {
  return kind_ == Kind::script && played_on_.element != nullptr &&
         play_state() == AnimationPlayState::finished && is_relevant();
}

void WebAnimation::remove_those_replaced() {
  if (!is_replaceable()) return;
  const EffectTarget target = played_on_;
  std::vector<js::Root<WebAnimation>> replaced;
  std::vector<WebAnimation*> latest_first = ElementAnimations::of(*target.element).animations;
  std::ranges::sort(latest_first, std::greater(), &WebAnimation::number_);
  std::set<std::string> covered;
  for (WebAnimation* animation : latest_first) {
    if (animation->played_on_ != target || !animation->is_replaceable()) continue;
    const std::set<std::string> own = animation->effect_->animated_properties();
    if (animation->replace_state_ == ReplaceState::active && !own.empty() &&
        std::ranges::includes(covered, own))
      replaced.emplace_back(animation);
    covered.insert(own.begin(), own.end());
  }
  for (const js::Root<WebAnimation>& animation : replaced) {
    animation->replace_state_ = ReplaceState::removed;
    animation->tell_style();
    animation->queue_event("remove");
  }
}

}  // namespace bulkhead::web
