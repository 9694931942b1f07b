// "Update the rendering": what a window does at each frame, and when it asks for one.
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering. It is part of its window.
#pragma once

#include "renderer-process/loop/frame_scheduler.h"
#include "renderer-process/web/scope/global_scope.h"

namespace bulkhead::web {

class View;

class RenderingUpdates final : public ScopePart {
 public:
  BULKHEAD_INTERFACE("RenderingUpdates", nullptr)

  explicit RenderingUpdates(GlobalScope& window);

  // For a frame in which a script will run. The page is busy until then.
  void request(loop::SourceLine requested_by = {});

  // For a change that may need drawing. It keeps the page busy only if a script is watching the layout.
  void request_for_change();

  void viewport_resized();
  void set_visible(bool visible) { scheduler_.set_visible(visible); }

 private:
  void update(TimePoint frame_time);
  void fire_resize(View& view);
  void run_animations(View& view, TimePoint frame_time);
  void draw(View& view);
  void plan_for_animations(View& view);

  loop::FrameScheduler scheduler_;
  loop::TaskId next_animation_event_;
  std::optional<Size> size_at_last_frame_;
  bool is_past_scripts_ = false;  // A change from here on is drawn by the update in progress.
};

}  // namespace bulkhead::web
