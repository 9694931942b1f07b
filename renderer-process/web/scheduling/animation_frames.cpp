#include "renderer-process/web/scheduling/animation_frames.h"

#include "common/trace.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/bindings.h"
#include "renderer-process/web/rendering/rendering_updates.h"
#include "renderer-process/web/window/window.h"

namespace bulkhead::web {

void AnimationFrames::trace(js::Tracer& tracer) const {
  ScopePart::trace(tracer);
  for (const auto& [handle, callback] : callbacks_) {
    tracer(callback);
  }
}

std::uint32_t AnimationFrames::request(const js::Callback& callback) {
  callbacks_.emplace(++last_handle_, callback);
  scope().part<RenderingUpdates>().request(js::calling_line());
  return last_handle_;
}

void AnimationFrames::cancel(std::uint32_t handle) {
  callbacks_.erase(handle);
}

void AnimationFrames::run_callbacks(TimePoint frame_time) {
  if (callbacks_.empty()) return;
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
