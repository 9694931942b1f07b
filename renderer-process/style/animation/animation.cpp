#include "renderer-process/style/animation/animation.h"

#include <cmath>

namespace bulkhead::style {
namespace {

void apply_track(const Track& track, double progress, ComputedStyle& style) {
  const auto to = std::ranges::upper_bound(track.keyframes.begin() + 1, track.keyframes.end() - 1, progress,
                                           {}, &Keyframe::offset);
  const Keyframe& from = *(to - 1);
  const double span = to->offset - from.offset;
  const double eased = span == 0 ? 1 : from.easing((progress - from.offset) / span);
  const Property& property = property_of(track.property);
  if (!property.blend(*from.values, *to->values, eased, style))
    property.copy(eased < 0.5 ? *from.values : *to->values, style);
  if (track.property <= PropertyId::font_weight) style.choose_font();
}

TimePoint time_when_elapsed(const Animation& animation, double elapsed) {
  constexpr double kAsGoodAsNever = 1e8;
  if (!animation.resumed_at || !(elapsed < kAsGoodAsNever)) return TimePoint::max();
  return *animation.resumed_at +
         std::chrono::ceil<Duration>(std::chrono::duration<double>(elapsed - animation.elapsed_before));
}

}  // namespace

Timing::Sample Timing::at(double elapsed) const {
  const double active_time = elapsed - delay;
  Sample sample{active_time < 0                   ? Phase::before
                : active_time < active_duration() ? Phase::active
                                                  : Phase::after};
  const double last = std::isinf(iterations) ? 1 : iterations;
  const double overall = sample.phase == Phase::before  ? 0
                         : sample.phase == Phase::after ? last
                                                        : active_time / duration;
  // A finished animation shows the end of the last iteration, not the start of another.
  sample.iteration =
      sample.phase == Phase::after && overall > 0 ? std::ceil(overall) - 1 : std::floor(overall);

  const FillMode needed = sample.phase == Phase::before ? FillMode::backwards : FillMode::forwards;
  if (sample.phase != Phase::active && fill != needed && fill != FillMode::both) return sample;
  const bool alternates =
      direction == PlayDirection::alternate || direction == PlayDirection::alternate_reverse;
  const bool starts_reversed =
      direction == PlayDirection::reverse || direction == PlayDirection::alternate_reverse;
  const bool is_reversed = starts_reversed != (alternates && std::fmod(sample.iteration, 2) == 1);
  sample.progress = is_reversed ? 1 - (overall - sample.iteration) : overall - sample.iteration;
  return sample;
}

double Animation::elapsed_at(TimePoint now) const {
  return elapsed_before +
         (resumed_at ? std::max(std::chrono::duration<double>(now - *resumed_at).count(), 0.0) : 0);
}

void Animation::apply(ComputedStyle& style, TimePoint now) const {
  const std::optional<double> progress = timing.at(elapsed_at(now)).progress;
  if (!progress) return;
  for (const Track& track : tracks) {
    apply_track(track, *progress, style);
  }
}

bool Animation::animates(PropertyId property) const {
  return std::ranges::count(tracks, property, &Track::property) > 0;
}

bool Animation::is_composited() const {
  return std::ranges::all_of(tracks,
                             [](const Track& track) { return property_of(track.property).has(kComposited); });
}

TimePoint Animation::next_event_time() const {
  const double iterations_done = reported.phase == Timing::Phase::active ? reported.iteration + 1 : 0;
  return time_when_elapsed(
      *this, timing.delay + std::min(iterations_done * timing.duration, timing.active_duration()));
}

TimePoint Animation::end_time() const {
  return time_when_elapsed(*this, timing.delay + timing.active_duration());
}

}  // namespace bulkhead::style
