// An animation's times and play state: https://drafts.csswg.org/web-animations-1/#animations
// It is a plain value, which knows nothing of promises or events. Each function is given the moment that it
// is at.
#pragma once

#include <optional>

#include "renderer-process/js/idl.h"

namespace bulkhead::web {

enum class AnimationPlayState { idle, running, paused, finished };

constexpr auto idl_names(AnimationPlayState /*tag*/) {
  return js::names("idle", "running", "paused", "finished");
}

struct AnimationClock {
  using Time = std::optional<double>;  // Nothing is the standard's "unresolved".
  enum class Pending { none, play, pause };

  struct Moment {
    Time timeline_time;
    double effect_end;
  };

  Time current_time(const Moment& now) const { return hold_time ? hold_time : unheld_time(now); }
  double effective_rate() const { return pending_rate.value_or(rate); }
  AnimationPlayState play_state(const Moment& now) const;

  // The standard's procedures, without their last step, which is update_finished_state(). Those that give a
  // bool give false, with nothing changed, where the standard throws.
  void seek(double time, const Moment& now);
  void set_start_time(Time time, const Moment& now);
  bool play(bool rewinds, const Moment& now);
  bool pause(const Moment& now);
  bool finish(const Moment& now);
  void update_rate(double new_rate, const Moment& now);
  void complete_pending_task(const Moment& now);
  void cancel();

  // Holds the time at the end, or lets go of it.
  void update_finished_state(bool did_seek, const Moment& now);

  Time start_time;
  Time hold_time;
  Time previous_time;
  double rate = 1;
  std::optional<double> pending_rate;
  Pending pending = Pending::none;

 private:
  Time unheld_time(const Moment& now) const;
  void apply_pending_rate();
  void start_from(double time, const Moment& now);
};

}  // namespace bulkhead::web
