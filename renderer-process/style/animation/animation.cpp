#include "renderer-process/style/animation/animation.h"

#include <cmath>

namespace bulkhead::style {
namespace {

// `beneath` has the values that the animation goes on top of.
StyleRef values_of(const Keyframe& keyframe, const Property& property, const ComputedStyle& beneath) {
  if (keyframe.values && !keyframe.is_additive) return keyframe.values;
  Ref<ComputedStyle> values = make_ref<ComputedStyle>(beneath);
  if (keyframe.values) property.add(*keyframe.values, *values);
  return values;
}

void apply_track(const Track& track, double progress, ComputedStyle& style) {
  const auto [from, to, eased] = Interval::at(progress, track.keyframes);
  const Property& property = property_of(track.property);
  const StyleRef first = values_of(from, property, style);
  const StyleRef second = values_of(to, property, style);
  if (!property.blend(*first, *second, eased, style)) property.copy(eased < 0.5 ? *first : *second, style);
  if (track.property <= PropertyId::font_weight) style.choose_font();
  if (track.property == PropertyId::opacity) style.opacity = std::clamp(style.opacity, 0.0F, 1.0F);
}

TimePoint time_when_elapsed(const Animation& animation, double elapsed) {
  constexpr double kAsGoodAsNever = 1e8;
  const double wait = (elapsed - animation.elapsed_before) / animation.rate;
  if (!animation.resumed_at || !(std::abs(wait) < kAsGoodAsNever)) return TimePoint::max();
  return *animation.resumed_at + std::chrono::ceil<Duration>(std::chrono::duration<double>(wait));
}

// Times this close are the same, whatever rounding has made of them.
constexpr double kTimeTolerance = 1e-9;

Timing::Phase phase_at(const Timing& timing, double elapsed, bool runs_backwards) {
  const double start = std::clamp(timing.delay, 0.0, timing.end_time());
  const double end = std::clamp(timing.delay + timing.active_duration(), 0.0, timing.end_time());
  const double nudged = elapsed + (runs_backwards ? -kTimeTolerance : kTimeTolerance);
  return nudged < start ? Timing::Phase::before : nudged > end ? Timing::Phase::after : Timing::Phase::active;
}

}  // namespace

Interval Interval::at(double progress, const std::vector<Keyframe>& keyframes) {
  const auto to =
      std::ranges::upper_bound(keyframes.begin() + 1, keyframes.end() - 1, progress, {}, &Keyframe::offset);
  const Keyframe& from = *(to - 1);
  const double span = to->offset - from.offset;
  return {from, *to,
          span > 0                 ? from.easing((progress - from.offset) / span)
          : progress < from.offset ? 0
                                   : 1};
}

AnimationId next_animation_id() {
  static std::uint64_t latest = 0;
  return AnimationId{++latest};
}

// https://drafts.csswg.org/web-animations/#core-animation-effect-model
Timing::Sample Timing::at(double elapsed, bool runs_backwards) const {
  Sample sample{phase_at(*this, elapsed, runs_backwards)};
  const double active_time = std::clamp(elapsed - delay, 0.0, active_duration());
  const bool is_at_end = sample.phase != Phase::before && active_time >= active_duration() - kTimeTolerance;
  const double overall = iteration_start + (is_at_end       ? iterations
                                            : duration == 0 ? 0
                                                            : active_time / duration);
  double progress = std::fmod(std::isinf(overall) ? iteration_start : overall, 1);
  sample.iteration = std::floor(overall);
  // A finished animation shows the end of the last iteration, not the start of another.
  if (progress == 0 && is_at_end && iterations != 0) {
    progress = 1;
    --sample.iteration;
  }

  const FillMode needed = sample.phase == Phase::before ? FillMode::backwards : FillMode::forwards;
  if (sample.phase != Phase::active && fill != needed && fill != FillMode::both) return sample;
  const bool alternates =
      direction == PlayDirection::alternate || direction == PlayDirection::alternate_reverse;
  const bool starts_reversed =
      direction == PlayDirection::reverse || direction == PlayDirection::alternate_reverse;
  const bool is_reversed = starts_reversed != (alternates && std::fmod(sample.iteration, 2) == 1);
  sample.progress = easing(is_reversed ? 1 - progress : progress,
                           sample.phase == (is_reversed ? Phase::after : Phase::before));
  return sample;
}

// Scripts' clocks tick in tenths of a millisecond. Rounding up to those ticks keeps style from being behind
// them, with an animation that a script has seen finish still just short of its end.
double Animation::elapsed_at(TimePoint now) const {
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000>>;
  if (!resumed_at || now <= *resumed_at) return elapsed_before;
  const std::chrono::duration<double> running = std::chrono::ceil<Ticks>(now - *resumed_at);
  return elapsed_before + rate * running.count();
}

Timing::Sample Animation::sample_at(TimePoint now) const {
  return is_cancelled ? Timing::Sample() : timing.at(elapsed_at(now), rate < 0);
}

void Animation::apply(ComputedStyle& style, TimePoint now) const {
  const std::optional<double> progress = sample_at(now).progress;
  if (!progress) return;
  for (const Track& track : tracks) {
    apply_track(track, *progress, style);
  }
}

void Animation::set_tracks(Tracks all) {
  tracks = std::move(all.longhands);
  variable_tracks = std::move(all.variables);
}

void Animation::take_playback_of(const Animation& other) {
  timing = other.timing;
  resumed_at = other.resumed_at;
  elapsed_before = other.elapsed_before;
  rate = other.rate;
  is_paused = other.is_paused;
}

bool Animation::is_playing() const {
  return !is_paused && !is_cancelled &&
         reported.phase != (rate < 0 ? Timing::Phase::before : Timing::Phase::after);
}

bool Animation::animates(PropertyId property) const {
  return std::ranges::count(tracks, property, &Track::property) > 0;
}

bool Animation::is_composited() const {
  return variable_tracks.empty() && std::ranges::all_of(tracks, [](const Track& track) {
           return property_of(track.property).has(kComposited);
         });
}

TimePoint Animation::next_event_time() const {
  const double current = reported.iteration - timing.iteration_start;
  const double boundary = reported.phase == Timing::Phase::active
                              ? (rate < 0 ? current : current + 1) * timing.duration
                          : rate < 0 ? timing.active_duration()
                                     : 0;
  return time_when_elapsed(*this, timing.delay + std::clamp(boundary, 0.0, timing.active_duration()));
}

TimePoint Animation::end_time() const {
  return time_when_elapsed(*this, timing.delay + (rate < 0 ? 0 : timing.active_duration()));
}

}  // namespace bulkhead::style
