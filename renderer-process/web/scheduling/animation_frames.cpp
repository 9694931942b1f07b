#include "renderer-process/web/scheduling/animation_frames.h"

#include "common/trace.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/bindings.h"
#include "renderer-process/web/window/window.h"

namespace bulkhead::web {

AnimationFrames::AnimationFrames(GlobalScope& window)
    : ScopePart(window),
      scheduler_(window.tasks(), [this](TimePoint frame_time) { run_callbacks(frame_time); }) {
  scheduler_.set_visible(static_cast<Window&>(window).is_visible());
}

void AnimationFrames::trace(js::Tracer& tracer) const {
  ScopePart::trace(tracer);
  for (const auto& [handle, callback] : callbacks_) {
    tracer(callback);
  }
}

std::uint32_t AnimationFrames::request(const js::Callback& callback) {
  callbacks_.emplace(++last_handle_, callback);
  scheduler_.request_frame(js::calling_line());
  return last_handle_;
}

void AnimationFrames::cancel(std::uint32_t handle) {
  callbacks_.erase(handle);
  if (callbacks_.empty()) scheduler_.cancel_request();
}

void AnimationFrames::run_callbacks(TimePoint frame_time) {
  const trace::Span span("rendering", "animation frame callbacks");
  const js::Value timestamp = js::Value::number(std::max(scope().timestamp(frame_time), 0.0));
  // What these callbacks request is for the next frame.
  const std::uint32_t last_of_this_frame = last_handle_;
  while (!callbacks_.empty() && callbacks_.begin()->first <= last_of_this_frame) {
    const js::Value callback = callbacks_.extract(callbacks_.begin()).mapped().get();
    scope().run_callback("requestAnimationFrame callback", [&] { callback.call({}, {timestamp}); });
  }
}

void bind_animation_frames() {
  js::Binder<Window>(kWindow)
      .method("requestAnimationFrame",
              [](Window& window, const js::Callback& callback) {
                return window.part<AnimationFrames>().request(callback);
              })
      .method("cancelAnimationFrame",
              [](Window& window, std::uint32_t handle) { window.part<AnimationFrames>().cancel(handle); });
}

}  // namespace bulkhead::web
