#include "renderer-process/loop/frame_scheduler.h"

#include <utility>

namespace bulkhead::loop {
namespace {

// A frame waits its turn like any task, but as in Chromium, urgent tasks cannot hold it back for longer.
constexpr Duration kLongestFrameDelay = std::chrono::milliseconds(100);

TimePoint last_beat(TimePoint time) {
  return time - time.time_since_epoch() % kFramePeriod;
}

}  // namespace

void FrameScheduler::request_frame(SourceLine requested_by) {
  if (request_) return;
  request_ = std::move(requested_by);
  if (visible_) schedule();
}

void FrameScheduler::cancel_request() {
  request_.reset();
  unschedule();
}

void FrameScheduler::set_visible(bool visible) {
  if (std::exchange(visible_, visible) == visible) return;
  unschedule();
  if (visible_ && request_) schedule();
}

void FrameScheduler::schedule() {
  Task task{.source = TaskSource::rendering,
            .name = "update the rendering",
            .queued_by = *request_,
            .steps = [this] {
              cancel_request();
              update_(last_beat(tasks_.loop().now()));
            }};
  const TimePoint next_beat = last_beat(tasks_.loop().now()) + kFramePeriod;
  on_time_ = tasks_.post_at(task, next_beat);

  task.priority = Priority::input;
  overdue_ = tasks_.post_at(std::move(task), next_beat + kLongestFrameDelay);
  tasks_.set_keeps_page_busy(overdue_, false);
}

void FrameScheduler::unschedule() {
  tasks_.cancel(std::exchange(on_time_, {}));
  tasks_.cancel(std::exchange(overdue_, {}));
}

}  // namespace bulkhead::loop
