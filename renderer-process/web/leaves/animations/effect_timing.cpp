#include "renderer-process/web/leaves/animations/effect_timing.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::web {

void OptionalEffectTiming::declare(js::Members& members) {
  members({{"delay", delay},
           {"endDelay", end_delay},
           {"fill", fill},
           {"iterationStart", iteration_start},
           {"iterations", iterations},
           {"duration", duration},
           {"direction", direction},
           {"easing", easing}});
}

SpecifiedEasing SpecifiedEasing::parse(const std::string& text) {
  constexpr std::size_t kLongestShown = 100;
  const std::optional<style::List<style::Easing>> curves = style::easings(style::tokenize(text), {});
  if (!curves || curves->items().size() != 1)
    throw js::type_error("that is no easing function: " + shorten(text, kLongestShown));
  return {curves->items()[0], std::string(curves->text())};
}

EffectTiming::EffectTiming(const style::Timing& of_css)
    : delay_(of_css.delay * kMillisecondsPerSecond),
      fill_(static_cast<EffectFill>(of_css.fill)),
      iterations_(of_css.iterations),
      duration_(of_css.duration * kMillisecondsPerSecond),
      direction_(static_cast<EffectDirection>(of_css.direction)) {}

// https://drafts.csswg.org/web-animations-1/#update-the-timing-properties-of-an-animation-effect
void EffectTiming::update(const OptionalEffectTiming& changes) {
  if (changes.iteration_start && *changes.iteration_start < 0)
    throw js::type_error("iterationStart must not be negative");
  if (changes.iterations && !(*changes.iterations >= 0))
    throw js::type_error("iterations must be zero or more");
  const double* duration = changes.duration ? std::get_if<double>(&*changes.duration) : nullptr;
  if (changes.duration &&
      (duration != nullptr ? !(*duration >= 0) : std::get<std::string>(*changes.duration) != "auto"))
    throw js::type_error("duration must be zero or more, or \"auto\"");
  if (changes.easing) easing_ = SpecifiedEasing::parse(*changes.easing);

  if (changes.delay) delay_ = *changes.delay;
  if (changes.end_delay) end_delay_ = *changes.end_delay;
  if (changes.iteration_start) iteration_start_ = *changes.iteration_start;
  if (changes.duration) duration_ = duration != nullptr ? std::optional(*duration) : std::nullopt;
  fill_ = changes.fill.value_or(fill_);
  iterations_ = changes.iterations.value_or(iterations_);
  direction_ = changes.direction.value_or(direction_);
}

style::Timing EffectTiming::to_style() const {
  return {
      .delay = delay_ / kMillisecondsPerSecond,
      .duration = duration_.value_or(0) / kMillisecondsPerSecond,
      .iterations = iterations_,
      .direction = static_cast<style::PlayDirection>(direction_),
      .fill = fill_ == EffectFill::automatic ? style::FillMode::none : static_cast<style::FillMode>(fill_),
      .end_delay = end_delay_ / kMillisecondsPerSecond,
      .iteration_start = iteration_start_,
      .easing = easing_.curve};
}

// These two are not taken from to_style(), since scripts compare them exactly.
double EffectTiming::active_duration() const {
  return duration_.value_or(0) == 0 || iterations_ == 0 ? 0 : *duration_ * iterations_;
}

double EffectTiming::end_time() const {
  return std::max(delay_ + active_duration() + end_delay_, 0.0);
}

js::Value EffectTiming::specified() const {
  js::Value timing = js::Value::object();
  timing.set("delay", js::to_js(delay_));
  timing.set("direction", js::to_js(direction_));
  timing.set("duration", duration_ ? js::to_js(*duration_) : js::to_js("auto"));
  timing.set("easing", js::to_js(easing_.text));
  timing.set("endDelay", js::to_js(end_delay_));
  timing.set("fill", js::to_js(fill_));
  timing.set("iterationStart", js::to_js(iteration_start_));
  timing.set("iterations", js::to_js(iterations_));
  return timing;
}

js::Value EffectTiming::computed(std::optional<double> local_time, bool runs_backwards) const {
  const style::Timing::Sample sample =
      local_time ? to_style().at(*local_time / kMillisecondsPerSecond, runs_backwards)
                 : style::Timing::Sample();
  js::Value timing = specified();
  timing.set("duration", js::to_js(duration_.value_or(0)));
  timing.set("fill", js::to_js(fill_ == EffectFill::automatic ? EffectFill::none : fill_));
  timing.set("activeDuration", js::to_js(active_duration()));
  timing.set("currentIteration", sample.progress ? js::to_js(sample.iteration) : js::Value::null());
  timing.set("endTime", js::to_js(end_time()));
  timing.set("localTime", js::to_js(local_time));
  timing.set("progress", js::to_js(sample.progress));
  return timing;
}

}  // namespace bulkhead::web
