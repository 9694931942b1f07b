// "Update the rendering": what a window does at each frame, and when it asks for one.
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering. It is part of its View.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "renderer-process/loop/frame_scheduler.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {

class View;

class RenderingUpdates {
 public:
  // The points of an update at which other features act, in their order.
  enum class Stage {
    media_queries,
    animations,
    animation_frames,
    resize_observers,
    intersection_observers,
    child_frames
  };
  using Step = std::function<void(TimePoint frame_time)>;

  RenderingUpdates(Window& window, View& view);

  // Has `step` run at that stage of every update from now on. At the last two it must run no script.
  void add_step(Stage stage, Step step);

  // For a frame in which a script will run. The page is busy until then.
  void request(loop::SourceLine requested_by = {});

  // For a change that may need drawing. It keeps the page busy only if a script is watching the layout.
  void request_for_change();

  void viewport_resized();
  void set_visible(bool visible) { scheduler_.set_visible(visible); }

 private:
  bool has_use_for_frames() const;
  bool is_layout_watched() const;

  void update(TimePoint frame_time);
  void run_steps(Stage stage, TimePoint frame_time);
  void fire_resize();
  void run_animations(TimePoint frame_time);
  void draw(TimePoint frame_time);
  void plan_for_animations();

  Window& window_;
  View& view_;
  loop::FrameScheduler scheduler_;
  std::multimap<Stage, Step> steps_;
  loop::TaskId next_animation_event_;
  std::optional<Size> size_at_last_frame_;
  bool is_past_scripts_ = false;  // A change from here on is drawn by the update in progress.
};

}  // namespace bulkhead::web
