// requestAnimationFrame:
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames

#include <map>
#include <optional>

#include "common/trace.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/frame-callbacks/bindings.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/scope/page_visibility.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

// A worker has no rendering updates to join. Its frames keep the same beat, and stop while its tab is hidden.
class WorkerFrames {
 public:
  WorkerFrames(GlobalScope& scope, loop::FrameScheduler::UpdateRendering step)
      : scheduler_(scope.tasks(), std::move(step)),
        watch_(scope.environment().document, [this, inbox = scope.agent().pump().inbox()] {
          inbox->post([this] { scheduler_.set_visible(watch_.is_visible()); });
        }) {
    scheduler_.set_visible(watch_.is_visible());
  }

  void request() { scheduler_.request_frame(js::calling_line()); }

 private:
  loop::FrameScheduler scheduler_;
  VisibilityWatch watch_;
};

class AnimationFrames final : public Supplement<AnimationFrames> {
 public:
  BULKHEAD_INTERFACE("AnimationFrames", nullptr)

  explicit AnimationFrames(GlobalScope& scope) : Supplement(scope) {
    const auto step = [this](TimePoint frame_time) { run_callbacks(frame_time); };
    if (auto* window = js::as<Window>(&scope)) {
      View::of(*window).updates().add_step(RenderingUpdates::Stage::animation_frames, step);
    } else {
      worker_frames_.emplace(scope, step);
    }
  }

  void trace(js::Tracer& tracer) const override;

  std::uint32_t request(const js::Callback& callback);
  void cancel(std::uint32_t handle);
  void run_callbacks(TimePoint frame_time);

 private:
  std::map<std::uint32_t, js::Traced> callbacks_;
  std::uint32_t last_handle_ = 0;
  std::optional<WorkerFrames> worker_frames_;
};

void AnimationFrames::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  for (const auto& [handle, callback] : callbacks_) {
    tracer(callback);
  }
}

std::uint32_t AnimationFrames::request(const js::Callback& callback) {
  callbacks_.emplace(++last_handle_, callback);
  if (worker_frames_) {
    worker_frames_->request();
  } else {
    View::of(static_cast<Window&>(scope())).updates().request(js::calling_line());
  }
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
  js::Binder<GlobalScope>(0)
      .only_in(kWeb)
      .method("requestAnimationFrame",
              [](GlobalScope& scope, const js::Callback& callback) {
                return AnimationFrames::of(scope).request(callback);
              })
      .method("cancelAnimationFrame",
              [](GlobalScope& scope, std::uint32_t handle) { AnimationFrames::of(scope).cancel(handle); });
}

}  // namespace bulkhead::web
