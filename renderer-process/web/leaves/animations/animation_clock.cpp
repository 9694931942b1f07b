#include "renderer-process/web/leaves/animations/animation_clock.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bulkhead::web {
namespace {

// A time that went into a start time, and came out again, may be this far off.
constexpr double kRoundingError = 1e-6;

}  // namespace

AnimationClock::Time AnimationClock::unheld_time(const Moment& now) const {
  // Adding zero turns -0 into 0.
  return now.timeline_time && start_time ? Time((*now.timeline_time - *start_time) * rate + 0.0)
                                         : std::nullopt;
}

void AnimationClock::apply_pending_rate() {
  rate = std::exchange(pending_rate, std::nullopt).value_or(rate);
}

void AnimationClock::start_from(double time, const Moment& now) {
  start_time = rate == 0 ? *now.timeline_time : *now.timeline_time - time / rate;
}

// https://drafts.csswg.org/web-animations-1/#play-states
AnimationPlayState AnimationClock::play_state(const Moment& now) const {
  const Time time = current_time(now);
  if (!time && !start_time && pending == Pending::none) return AnimationPlayState::idle;
  if (pending == Pending::pause || (!start_time && pending != Pending::play))
    return AnimationPlayState::paused;
  const bool is_at_limit =
      time && ((effective_rate() > 0 && *time >= now.effect_end) || (effective_rate() < 0 && *time <= 0));
  return is_at_limit ? AnimationPlayState::finished : AnimationPlayState::running;
}

// https://drafts.csswg.org/web-animations-1/#setting-the-current-time-of-an-animation
void AnimationClock::seek(double time, const Moment& now) {
  if (pending == Pending::pause) {
    apply_pending_rate();
    start_time.reset();
    pending = Pending::none;
  }
  if (hold_time || !start_time || !now.timeline_time || rate == 0) {
    hold_time = time;
  } else {
    start_from(time, now);
  }
  if (!now.timeline_time) start_time.reset();
  previous_time.reset();
}

// https://drafts.csswg.org/web-animations-1/#setting-the-start-time-of-an-animation
void AnimationClock::set_start_time(Time time, const Moment& now) {
  if (!now.timeline_time && time) hold_time.reset();
  const Time before = current_time(now);
  apply_pending_rate();
  start_time = time;
  if (!time) hold_time = before;
  if (time && rate != 0) hold_time.reset();
  pending = Pending::none;
}

// https://drafts.csswg.org/web-animations-1/#playing-an-animation-section
bool AnimationClock::play(bool rewinds, const Moment& now) {
  const Time time = current_time(now);
  if (rewinds && effective_rate() < 0 && (!time || *time <= 0 || *time > now.effect_end)) {
    if (std::isinf(now.effect_end)) return false;
    hold_time = now.effect_end;
  } else if (!time || (rewinds && effective_rate() > 0 && (*time < 0 || *time >= now.effect_end))) {
    hold_time = 0;
  }
  if (hold_time) start_time.reset();
  if (hold_time || pending != Pending::none || pending_rate) pending = Pending::play;
  return true;
}

// https://drafts.csswg.org/web-animations-1/#pausing-an-animation-section
bool AnimationClock::pause(const Moment& now) {
  if (play_state(now) == AnimationPlayState::paused) return true;
  if (!current_time(now)) {
    if (rate < 0 && std::isinf(now.effect_end)) return false;
    hold_time = rate < 0 ? now.effect_end : 0;
  }
  pending = Pending::pause;
  return true;
}

// https://drafts.csswg.org/web-animations-1/#finishing-an-animation-section
bool AnimationClock::finish(const Moment& now) {
  if (effective_rate() == 0 || (effective_rate() > 0 && std::isinf(now.effect_end))) return false;
  apply_pending_rate();
  const double limit = rate > 0 ? now.effect_end : 0;
  hold_time = limit;
  previous_time.reset();
  start_time.reset();
  if (!now.timeline_time) return true;
  start_from(limit, now);
  pending = Pending::none;
  return true;
}

// https://drafts.csswg.org/web-animations-1/#seamlessly-updating-the-playback-rate-of-an-animation
void AnimationClock::update_rate(double new_rate, const Moment& now) {
  const AnimationPlayState before = play_state(now);
  pending_rate = new_rate;
  if (pending != Pending::none) return;
  const Time unheld = unheld_time(now);
  if (before == AnimationPlayState::running && unheld) {
    play(false, now);
    return;
  }
  apply_pending_rate();
  if (before == AnimationPlayState::finished && unheld) start_from(*unheld, now);
}

void AnimationClock::complete_pending_task(const Moment& now) {
  if (pending == Pending::none || !now.timeline_time) return;
  const Time time = current_time(now);
  apply_pending_rate();
  if (std::exchange(pending, Pending::none) == Pending::pause) {
    hold_time = time;
    start_time.reset();
  } else if (time) {
    start_from(*time, now);
    hold_time = rate == 0 ? time : std::nullopt;
  }
}

void AnimationClock::cancel() {
  apply_pending_rate();
  pending = Pending::none;
  start_time = hold_time = std::nullopt;
}

// https://drafts.csswg.org/web-animations-1/#updating-the-finished-state
void AnimationClock::update_finished_state(bool did_seek, const Moment& now) {
  const Time time = did_seek ? current_time(now) : unheld_time(now);
  if (time && start_time && pending == Pending::none) {
    if (rate > 0 && *time >= now.effect_end - kRoundingError) {
      hold_time = std::max(did_seek ? *time : previous_time.value_or(0), now.effect_end);
    } else if (rate < 0 && *time <= kRoundingError) {
      hold_time = std::min(did_seek ? *time : previous_time.value_or(0), 0.0);
    } else if (rate != 0 && now.timeline_time) {
      if (did_seek && hold_time) start_from(*hold_time, now);
      hold_time.reset();
    }
  }
  previous_time = current_time(now);
}

}  // namespace bulkhead::web
