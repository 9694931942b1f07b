// A signal that carries a priority as well: https://wicg.github.io/scheduling-apis/#sec-task-signal
#pragma once

#include <functional>
#include <map>

#include "renderer-process/dom/abort_signal.h"
#include "renderer-process/js/idl.h"
#include "renderer-process/loop/task.h"

namespace bulkhead::web {

// The priorities that scripts can name.
enum class TaskPriority { user_blocking, user_visible, background };
constexpr auto idl_names(TaskPriority /*tag*/) {
  return js::names("user-blocking", "user-visible", "background");
}

loop::Priority to_loop_priority(TaskPriority priority);

class TaskSignal final : public dom::AbortSignal {
 public:
  BULKHEAD_INTERFACE("TaskSignal", &AbortSignal::own_interface)

  explicit TaskSignal(loop::Priority priority) : priority_(priority) {}

  loop::Priority priority() const { return priority_; }
  void set_priority(loop::Priority priority);

  // The waiting tasks that take their priority from this signal.
  void add_follower(loop::TaskId task, std::function<void(loop::Priority)> on_change) {
    tasks_[task] = std::move(on_change);
  }
  void remove_follower(loop::TaskId task) { tasks_.erase(task); }

 private:
  loop::Priority priority_;
  bool is_changing_ = false;
  std::map<loop::TaskId, std::function<void(loop::Priority)>> tasks_;
};

void bind_task_signal();

}  // namespace bulkhead::web
