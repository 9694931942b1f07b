// requestAnimationFrame:
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames

#include <map>

#include "common/trace.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/frame-callbacks/bindings.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

class AnimationFrames final : public Supplement<AnimationFrames, Window> {
 public:
  BULKHEAD_INTERFACE("AnimationFrames", nullptr)

  explicit AnimationFrames(Window& window) : Supplement(window) {
    View::of(window).updates().add_step(RenderingUpdates::Stage::animation_frames,
                                        [this](TimePoint frame_time) { run_callbacks(frame_time); });
  }

  void trace(js::Tracer& tracer) const override;

  std::uint32_t request(const js::Callback& callback);
  void cancel(std::uint32_t handle);
  void run_callbacks(TimePoint frame_time);

 private:
  std::map<std::uint32_t, js::Traced> callbacks_;
  std::uint32_t last_handle_ = 0;
};

void AnimationFrames::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  for (const auto& [handle, callback] : callbacks_) {
    tracer(callback);
  }
}

std::uint32_t AnimationFrames::request(const js::Callback& callback) {
  callbacks_.emplace(++last_handle_, callback);
  View::of(scope()).updates().request(js::calling_line());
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

}  // namespace

void bind_animation_frames() {
  js::Binder<Window>(kWindow)
      .method("requestAnimationFrame",
              [](Window& window, const js::Callback& callback) {
                return AnimationFrames::of(window).request(callback);
              })
      .method("cancelAnimationFrame",
              [](Window& window, std::uint32_t handle) { AnimationFrames::of(window).cancel(handle); });
}

}  // namespace bulkhead::web
