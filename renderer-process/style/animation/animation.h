// A running CSS transition, CSS animation or animation by a script:
// https://drafts.csswg.org/web-animations/#timing-model It is a plain value. The main thread owns the real
// one, and gives the compositor copies to play.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/clock.h"
#include "renderer-process/style/properties/property.h"

namespace bulkhead::style {

struct Keyframe {
  double offset = 0;
  StyleRef values;           // Null stands for the values beneath the animation.
  Easing easing;             // As far as the next keyframe.
  bool is_additive = false;  // Its values go on top of those beneath.
};

struct Track {
  PropertyId property;
  std::vector<Keyframe> keyframes;  // In order, from offset 0 to offset 1.
};

// That of a custom property. Others may depend on it, so its value goes through the cascade at each frame.
struct VariableTrack {
  std::string name;
  std::vector<Keyframe> keyframes;
};

struct Tracks {
  std::vector<Track> longhands;
  std::vector<VariableTrack> variables;
};

// The two keyframes that `progress` is between, and how far it is from the first to the second after easing.
struct Interval {
  static Interval at(double progress, const std::vector<Keyframe>& keyframes);

  const Keyframe& from;
  const Keyframe& to;
  double progress;
};

// All times are in seconds.
struct Timing {
  enum class Phase { idle, before, active, after };

  struct Sample {
    Phase phase = Phase::idle;
    double iteration = 0;
    std::optional<double> progress;  // Nothing while it has no effect.
  };

  double active_duration() const { return duration == 0 || iterations == 0 ? 0 : duration * iterations; }
  double end_time() const { return std::max(delay + active_duration() + end_delay, 0.0); }
  Sample at(double elapsed, bool runs_backwards = false) const;

  double delay = 0;
  double duration = 0;
  double iterations = 1;
  PlayDirection direction = PlayDirection::normal;
  FillMode fill = FillMode::none;

  // Only a script sets these.
  double end_delay = 0;
  double iteration_start = 0;
  Easing easing;
};

// Later animations have greater ones.
enum class AnimationId : std::uint64_t {};
AnimationId next_animation_id();

struct Animation {
  enum class Kind : std::uint8_t { transition, keyframes_rule, script };

  double elapsed_at(TimePoint now) const;
  Timing::Sample sample_at(TimePoint now) const;
  void apply(ComputedStyle& style, TimePoint now) const;

  void set_tracks(Tracks all);
  void take_playback_of(const Animation& other);  // Its timing and its clock.

  bool animates(PropertyId property) const;
  bool is_transition() const { return kind == Kind::transition; }
  bool is_playing() const;
  bool is_composited() const;

  // When the animation will next have an event to fire, and when it will end. TimePoint::max() means never.
  TimePoint next_event_time() const;
  TimePoint end_time() const;

  Kind kind = Kind::keyframes_rule;
  AnimationId id{};
  std::string name;  // Of its @keyframes, or of the property in transition.
  Timing timing;
  std::vector<Track> tracks;
  std::vector<VariableTrack> variable_tracks;

  // Its clock stands at `elapsed_before` until the first frame in which it plays.
  std::optional<TimePoint> resumed_at;
  double elapsed_before = 0;
  double rate = 1;
  bool is_paused = false;
  bool is_cancelled = false;             // By a script, though `animation-name` still names it.
  bool is_controlled_by_script = false;  // Its style no longer decides its timing or whether it is paused.

  Timing::Sample reported;  // How far the page's events have got.
};

}  // namespace bulkhead::style
