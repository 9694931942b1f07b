// A document's rendering opportunities: sixty a second, and only while it is visible and has asked for one.
// https://html.spec.whatwg.org/multipage/webappapis.html#rendering-opportunity
// It belongs to its loop's thread.
#pragma once

#include <functional>
#include <optional>

#include "renderer-process/loop/task_group.h"

namespace bulkhead::loop {

inline constexpr Duration kFramePeriod = Duration(std::chrono::seconds(1)) / 60;

class FrameScheduler {
 public:
  using UpdateRendering = std::function<void(TimePoint frame_time)>;

  FrameScheduler(TaskGroup& tasks, UpdateRendering update) : tasks_(tasks), update_(std::move(update)) {}

  // A page counts as busy (see Activity) while it waits for a frame, unless the frame would only draw and run
  // no script.
  void request_frame(SourceLine requested_by, bool keeps_page_busy = true);
  void cancel_request();
  void withdraw_unless_busy();
  void set_visible(bool visible);

 private:
  void schedule(TimePoint beat);
  void unschedule();

  TaskGroup& tasks_;
  UpdateRendering update_;
  std::optional<SourceLine> request_;
  TaskId on_time_;
  TaskId overdue_;
  TimePoint beat_;
  bool keeps_page_busy_ = false;
  bool visible_ = true;
};

}  // namespace bulkhead::loop
