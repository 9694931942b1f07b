#include "renderer-process/loop/frame_scheduler.h"

#include <utility>

namespace bulkhead::loop {
namespace {

// A rendering update waits its turn like any task. As in Chromium, tasks of a higher priority cannot hold it
// back for longer than this.
constexpr Duration kLongestFrameDelay = std::chrono::milliseconds(100);

TimePoint last_beat(TimePoint time) {
  return time - time.time_since_epoch() % kFramePeriod;
}

}  // namespace

void FrameScheduler::request_frame(SourceLine requested_by, bool keeps_page_busy) {
  if (request_ && (keeps_page_busy_ || !keeps_page_busy)) return;
  const bool was_requested = std::exchange(request_, std::move(requested_by)).has_value();
  keeps_page_busy_ = keeps_page_busy;
  unschedule();
  if (visible_) schedule(was_requested ? beat_ : last_beat(tasks_.loop().now()) + kFramePeriod);
}

void FrameScheduler::withdraw_unless_busy() {
  if (!keeps_page_busy_) cancel_request();
}

void FrameScheduler::cancel_request() {
  request_.reset();
  unschedule();
}

void FrameScheduler::set_visible(bool visible) {
  if (std::exchange(visible_, visible) == visible) return;
  unschedule();
  if (visible_ && request_) schedule(last_beat(tasks_.loop().now()) + kFramePeriod);
}

void FrameScheduler::schedule(TimePoint beat) {
  Task task{.source = TaskSource::rendering,
            .name = "update the rendering",
            .queued_by = *request_,
            .steps = [this] {
              cancel_request();
              update_(last_beat(tasks_.loop().now()));
            }};
  beat_ = beat;
  on_time_ = tasks_.post_at(task, beat);
  tasks_.set_keeps_page_busy(on_time_, keeps_page_busy_);

  task.priority = Priority::input;
  overdue_ = tasks_.post_at(std::move(task), beat + kLongestFrameDelay);
  tasks_.set_keeps_page_busy(overdue_, false);
}

void FrameScheduler::unschedule() {
  tasks_.cancel(std::exchange(on_time_, {}));
  tasks_.cancel(std::exchange(overdue_, {}));
}

}  // namespace bulkhead::loop
