// The timers of one document or worker: https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html
// The loop's Policy decides their real delays. They belong to the loop's thread.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <unordered_map>

#include "renderer-process/loop/task_group.h"

namespace bulkhead::loop {

class Timers {
 public:
  using Handle = std::int32_t;  // What scripts see. It is positive.

  enum class Kind { timeout, interval, immediate };

  struct Timer {
    Kind kind = Kind::timeout;
    Duration delay{};
    SourceLine set_by;
    std::function<void()> callback;
  };

  explicit Timers(TaskGroup& tasks) : tasks_(tasks) {}

  Handle set(Timer timer);
  void clear(Handle handle);
  void clear_all() { active_.clear(); }

  // Node's ref and unref.
  void set_keeps_page_busy(Handle handle, bool keeps_busy);

 private:
  struct Active {
    std::shared_ptr<const Timer> timer;  // The task shares it, as the callback may clear its own timer.
    TaskId task;
    bool keeps_page_busy = true;
  };

  void schedule(Handle handle, int nesting, const std::optional<IntervalRun>& last_run);
  void fire(Handle handle);

  TaskGroup& tasks_;
  std::unordered_map<Handle, Active> active_;
  Handle last_handle_ = 0;
};

}  // namespace bulkhead::loop
