#include "renderer-process/web/page/rendering/rendering_updates.h"

#include "renderer-process/style/style_engine.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/bindings.h"
#include "renderer-process/web/page/rendering/scrolling.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

js::Interface animation_event_interface{"AnimationEvent", &dom::Event::own_interface};
js::Interface transition_event_interface{"TransitionEvent", &dom::Event::own_interface};

void fire_animation_event(const style::AnimationEvent& event) {
  const char* pseudo = event.pseudo == style::Pseudo::before  ? "::before"
                       : event.pseudo == style::Pseudo::after ? "::after"
                                                              : "";
  event.target->fire(
      *make_event(event.is_transition ? transition_event_interface : animation_event_interface, event.type,
                  {{event.is_transition ? "propertyName" : "animationName", js::to_js(event.name)},
                   {"elapsedTime", js::to_js(event.elapsed_seconds)},
                   {"pseudoElement", js::to_js(pseudo)}},
                  {.bubbles = true}));
}

}  // namespace

RenderingUpdates::RenderingUpdates(Window& window, View& view)
    : window_(window),
      view_(view),
      scheduler_(window.tasks(), [this](TimePoint frame_time) { update(frame_time); }) {}

void RenderingUpdates::add_step(Stage stage, Step step) {
  steps_.emplace(stage, std::move(step));
}

// A script file is not shown. Frames that it has no use for would only fall at random among its tasks.
bool RenderingUpdates::has_use_for_frames() const {
  return !window_.environment().is_script_file || view_.styles_if_any() != nullptr;
}

bool RenderingUpdates::is_layout_watched() const {
  return steps_.contains(Stage::resize_observers) || steps_.contains(Stage::intersection_observers);
}

void RenderingUpdates::request(loop::SourceLine requested_by) {
  scheduler_.request_frame(std::move(requested_by));
}

void RenderingUpdates::request_for_change() {
  if (is_past_scripts_) return;
  const bool is_watched = is_layout_watched();
  if (is_watched || has_use_for_frames()) scheduler_.request_frame({}, is_watched);
}

void RenderingUpdates::viewport_resized() {
  if (has_use_for_frames()) scheduler_.request_frame({}, size_at_last_frame_.has_value());
}

void RenderingUpdates::update(TimePoint frame_time) {
  fire_resize();
  view_.scrolling().fire_events();
  run_steps(Stage::media_queries, frame_time);
  run_animations(frame_time);
  run_steps(Stage::animations, frame_time);
  run_steps(Stage::animation_frames, frame_time);
  run_steps(Stage::resize_observers, frame_time);
  if (window_.is_shut_down()) return;

  scheduler_.withdraw_unless_busy();
  // Styling the page without its sheets would be wasted, and would start transitions when they came. Their
  // arrival asks for another update.
  if (view_.is_blocked_by_style_sheets()) return;
  is_past_scripts_ = true;
  draw(frame_time);
  is_past_scripts_ = false;
  plan_for_animations();
}

void RenderingUpdates::run_steps(Stage stage, TimePoint frame_time) {
  for (auto step = steps_.lower_bound(stage); step != steps_.end() && step->first == stage; ++step) {
    step->second(frame_time);
  }
}

void RenderingUpdates::fire_resize() {
  const Size size = view_.viewport();
  const std::optional<Size> before = std::exchange(size_at_last_frame_, size);
  if (before && *before != size && *before != Size()) window_.fire("resize");
}

void RenderingUpdates::run_animations(TimePoint frame_time) {
  style::StyleEngine* styles = view_.styles_if_any();
  if (styles == nullptr) return;
  styles->advance_animations(frame_time);
  for (const style::AnimationEvent& event : styles->timeline().take_events()) {
    fire_animation_event(event);
  }
}

void RenderingUpdates::draw(TimePoint frame_time) {
  std::atomic<std::uint32_t>& is_rendering = window_.agent().status().is_rendering;
  is_rendering = 1;
  if (view_.styles().timeline().start_waiting(window_.tasks().loop().now())) view_.invalidate_paint();
  view_.viewport_box();
  view_.scrolling().follow_caret();
  run_steps(Stage::intersection_observers, frame_time);
  run_steps(Stage::child_frames, frame_time);
  view_.commit_if_changed();
  is_rendering = 0;
}

// While the compositor can play them all, this thread wakes only for their events.
void RenderingUpdates::plan_for_animations() {
  loop::TaskGroup& tasks = window_.tasks();
  const style::Timeline::Outlook outlook = view_.styles_if_any()->timeline().outlook();
  tasks.cancel(std::exchange(next_animation_event_, {}));
  if (outlook.needs_every_frame) return scheduler_.request_frame({}, outlook.will_end);
  if (outlook.next_event == TimePoint::max()) return;
  next_animation_event_ = tasks.post_at(
      {.source = loop::TaskSource::rendering,
       .name = "wait for a CSS animation",
       .steps = [this, will_end = outlook.will_end] { scheduler_.request_frame({}, will_end); }},
      outlook.next_event);
  tasks.set_keeps_page_busy(next_animation_event_, outlook.will_end);
}

void bind_animation_events() {
  using enum FieldType;
  bind_event_kind(animation_event_interface, kWindow,
                  {{"animationName", string}, {"elapsedTime", number}, {"pseudoElement", string}});
  bind_event_kind(transition_event_interface, kWindow,
                  {{"propertyName", string}, {"elapsedTime", number}, {"pseudoElement", string}});
}

}  // namespace bulkhead::web
