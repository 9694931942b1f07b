#include "renderer-process/web/leaves/animations/window_animations.h"

#include <algorithm>

#include "renderer-process/style/style_engine.h"
#include "renderer-process/web/leaves/animations/web_animation.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

// A hidden page has no frames, but its promises must settle. An update that is this late is made without a
// frame.
constexpr Duration kLongestWaitForFrame = std::chrono::milliseconds(100);

}  // namespace

std::optional<double> DocumentTimeline::current_time() const {
  if (scope().is_shut_down()) return std::nullopt;
  return time_at(WindowAnimations::of(scope()).now());
}

WindowAnimations::WindowAnimations(Window& window) : Supplement(window) {
  View::of(window).updates().add_step(RenderingUpdates::Stage::animations,
                                      [this](TimePoint /*frame_time*/) { update(); });
}

void WindowAnimations::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  tracer(timeline_);
  for (const WebAnimation* animation : watched_) {
    tracer(animation);
  }
  for (const auto& [target, event] : events_) {
    tracer(target);
    tracer(event);
  }
}

DocumentTimeline& WindowAnimations::timeline() {
  return js::lazily(timeline_, scope(), 0);
}

// Asking the view takes a pass over all animations, so it is asked once in a frame's time. The standard has
// the time stand still during a task; here it moves on in one that is longer than that.
TimePoint WindowAnimations::now() {
  View& view = View::of(scope());
  const TimePoint real_time = scope().tasks().loop().now();
  if (real_time - clock_checked_at_ <= loop::kFramePeriod) return view.stale_styles().timeline().now();
  clock_checked_at_ = real_time;
  return view.animation_time();
}

void WindowAnimations::watch(WebAnimation& animation) {
  if (scope().is_shut_down()) return;
  if (!std::exchange(animation.is_watched, true)) watched_.push_back(&animation);
  View::of(scope()).updates().request(scope().line_to_explain());
  update_by(scope().tasks().loop().now());
}

void WindowAnimations::queue_event(WebAnimation& target, dom::Event& event) {
  events_.emplace_back(&target, &event);
  watch(target);
}

void WindowAnimations::update_by(TimePoint deadline) {
  if (deadline >= fallback_due_) return;
  fallback_due_ = deadline;
  loop::TaskGroup& tasks = scope().tasks();
  tasks.cancel(fallback_update_);
  fallback_update_ =
      tasks.post_at({.source = loop::TaskSource::rendering,
                     .name = "wait for an animation",
                     .steps =
                         [this] {
                           View& view = View::of(scope());
                           view.stale_styles().advance_animations(scope().tasks().loop().now());
                           view.invalidate_paint();
                           update();
                         }},
                    deadline + kLongestWaitForFrame);
}

void WindowAnimations::update() {
  if (watched_.empty()) return;
  clock_checked_at_ = scope().tasks().loop().now();
  scope().tasks().cancel(std::exchange(fallback_update_, {}));
  fallback_due_ = TimePoint::max();

  // The promises' reactions run at the end of this, before the events. What they change is for the next
  // update.
  std::vector<js::Root<WebAnimation>> updated;
  scope().run_callback("animations", [&] {
    for (WebAnimation* animation : std::exchange(watched_, {})) {
      updated.emplace_back(animation)->is_watched = false;
    }
    for (const js::Root<WebAnimation>& animation : updated) {
      animation->update_for_frame();
    }
    for (const js::Root<WebAnimation>& animation : updated) {
      animation->remove_those_replaced();
    }
  });
  const std::vector<std::pair<js::Root<WebAnimation>, js::Root<dom::Event>>> events(events_.begin(),
                                                                                    events_.end());
  events_.clear();
  for (const auto& [target, event] : events) {
    target->fire(*event);
  }

  for (const js::Root<WebAnimation>& animation : updated) {
    const std::optional<TimePoint> next = animation->next_update();
    if (!next) continue;
    if (!std::exchange(animation->is_watched, true)) watched_.push_back(animation.get());
    update_by(*next);
  }
}

}  // namespace bulkhead::web
