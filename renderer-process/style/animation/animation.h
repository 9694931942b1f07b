// A running CSS transition or animation: https://drafts.csswg.org/web-animations/#timing-model
// It is a plain value. The main thread owns the real one, and gives the compositor copies to play.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/clock.h"
#include "renderer-process/style/properties/property.h"

namespace bulkhead::style {

struct Keyframe {
  double offset = 0;
  StyleRef values;
  Easing easing;  // As far as the next keyframe.
};

struct Track {
  PropertyId property;
  std::vector<Keyframe> keyframes;  // In order, from offset 0 to offset 1.
};

// All times are in seconds.
struct Timing {
  enum class Phase { idle, before, active, after };

  struct Sample {
    Phase phase = Phase::idle;
    double iteration = 0;
    std::optional<double> progress;  // Nothing while it has no effect.
  };

  double active_duration() const { return duration == 0 ? 0 : duration * iterations; }
  Sample at(double elapsed) const;

  double delay = 0;
  double duration = 0;
  double iterations = 1;
  PlayDirection direction = PlayDirection::normal;
  FillMode fill = FillMode::none;
};

struct Animation {
  double elapsed_at(TimePoint now) const;
  void apply(ComputedStyle& style, TimePoint now) const;

  bool animates(PropertyId property) const;
  bool is_playing() const { return !is_paused && reported.phase != Timing::Phase::after; }
  bool is_composited() const;

  // When the animation will next have an event to fire, and when it will end. TimePoint::max() means never.
  TimePoint next_event_time() const;
  TimePoint end_time() const;

  bool is_transition = false;
  std::string name;  // Of its @keyframes, or of the property in transition.
  Timing timing;
  std::vector<Track> tracks;

  // Its clock stands at `elapsed_before` until the first frame in which it plays.
  std::optional<TimePoint> resumed_at;
  double elapsed_before = 0;
  bool is_paused = false;

  Timing::Sample reported;  // How far the page's events have got.
};

}  // namespace bulkhead::style
