#include "renderer-process/web/rendering/rendering_updates.h"

#include "renderer-process/style/style_engine.h"
#include "renderer-process/web/cssom/media_query_lists.h"
#include "renderer-process/web/dom_bindings/event_kinds.h"
#include "renderer-process/web/rendering/intersection_observer.h"
#include "renderer-process/web/rendering/resize_observer.h"
#include "renderer-process/web/rendering/scrolling.h"
#include "renderer-process/web/rendering/view.h"
#include "renderer-process/web/scheduling/animation_frames.h"
#include "renderer-process/web/window/window.h"

namespace bulkhead::web {
namespace {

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

// A script file is not shown. Frames that it has no use for would only fall at random among its tasks.
bool has_use_for_frames(const GlobalScope& window) {
  const auto* view = window.part_if_any<View>();
  return !window.environment().is_script_file || (view != nullptr && view->styles_if_any() != nullptr);
}

}  // namespace

RenderingUpdates::RenderingUpdates(GlobalScope& window)
    : ScopePart(window), scheduler_(window.tasks(), [this](TimePoint frame_time) { update(frame_time); }) {
  scheduler_.set_visible(static_cast<Window&>(window).is_visible());
}

void RenderingUpdates::request(loop::SourceLine requested_by) {
  scheduler_.request_frame(std::move(requested_by));
}

void RenderingUpdates::request_for_change() {
  if (is_past_scripts_) return;
  const bool is_watched = scope().part_if_any<ResizeObservers>() != nullptr ||
                          scope().part_if_any<IntersectionObservers>() != nullptr;
  if (is_watched || has_use_for_frames(scope())) scheduler_.request_frame({}, is_watched);
}

void RenderingUpdates::viewport_resized() {
  if (has_use_for_frames(scope())) scheduler_.request_frame({}, size_at_last_frame_.has_value());
}

void RenderingUpdates::update(TimePoint frame_time) {
  GlobalScope& window = scope();
  View& view = window.part<View>();
  fire_resize(view);
  if (auto* scrolling = window.part_if_any<Scrolling>()) scrolling->fire_events();
  if (auto* media = window.part_if_any<MediaQueryLists>()) media->report_changes();
  run_animations(view, frame_time);
  if (auto* animation_frames = window.part_if_any<AnimationFrames>())
    animation_frames->run_callbacks(frame_time);
  if (auto* observers = window.part_if_any<ResizeObservers>()) observers->deliver();
  if (window.is_shut_down()) return;

  scheduler_.withdraw_unless_busy();
  is_past_scripts_ = true;
  draw(view);
  is_past_scripts_ = false;
  plan_for_animations(view);
}

void RenderingUpdates::fire_resize(View& view) {
  const Size size = view.viewport();
  const std::optional<Size> before = std::exchange(size_at_last_frame_, size);
  if (before && *before != size && *before != Size()) scope().fire("resize");
}

void RenderingUpdates::run_animations(View& view, TimePoint frame_time) {
  style::StyleEngine* styles = view.styles_if_any();
  if (styles == nullptr) return;
  styles->advance_animations(frame_time);
  for (const style::AnimationEvent& event : styles->timeline().take_events()) {
    fire_animation_event(event);
  }
}

void RenderingUpdates::draw(View& view) {
  std::atomic<std::uint32_t>& is_rendering = scope().agent().status().is_rendering;
  is_rendering = 1;
  if (view.styles().timeline().start_waiting(scope().tasks().loop().now())) view.invalidate_paint();
  view.viewport_box();
  if (auto* scrolling = scope().part_if_any<Scrolling>()) scrolling->follow_caret();
  if (auto* observers = scope().part_if_any<IntersectionObservers>()) observers->observe_all();
  view.commit_if_changed();
  is_rendering = 0;
}

// While the compositor can play them all, this thread wakes only for their events.
void RenderingUpdates::plan_for_animations(View& view) {
  loop::TaskGroup& tasks = scope().tasks();
  const style::Timeline::Outlook outlook = view.styles_if_any()->timeline().outlook();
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

}  // namespace bulkhead::web
