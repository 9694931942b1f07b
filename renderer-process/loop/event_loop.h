// An event loop: https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
//
// It knows nothing of JavaScript or the DOM. A renderer's main thread has one and each worker has another.
// It belongs to its thread. Tasks are posted through a TaskGroup.
#pragma once

#include <memory>
#include <optional>

#include "common/thread.h"
#include "renderer-process/loop/microtask_queue.h"
#include "renderer-process/loop/policy.h"
#include "renderer-process/loop/pump.h"
#include "renderer-process/loop/task_queue.h"

namespace bulkhead::loop {

// https://w3c.github.io/longtasks/#long-task
inline constexpr Duration kLongTask = std::chrono::milliseconds(50);

class EventLoop {
 public:
  EventLoop(Pump& pump, std::unique_ptr<Policy> policy) : pump_(pump), policy_(std::move(policy)) {}

  void run();
  void quit() { quitting_ = true; }

  // Also serves WScript.Sleep, the one place where a loop runs inside a task.
  void run_until(TimePoint deadline);

  // Holds all tasks back for Policy::start_up_time(). The Node host calls it after its main script has run.
  void finish_starting_up();

  TimePoint now() const { return pump_.now(); }
  const Policy& policy() const { return *policy_; }
  MicrotaskQueue& microtasks() { return microtasks_; }

  // Null between tasks. A task is still current during its microtasks.
  const Task* current_task() const { return current_task_; }

  // When the current idle period ends.
  TimePoint idle_deadline() const { return idle_period_.deadline; }

 private:
  friend class TaskGroup;

  // https://w3c.github.io/requestidlecallback/#idle-periods
  struct IdlePeriod {
    TimePoint deadline;
    TaskId last_task;  // An idle callback that is requested during a period waits for the next period.
  };

  bool run_one_turn();
  void run_task(const Task& task);
  const Task* next_idle_task();
  std::optional<TimePoint> next_wake_time() const;

  OwningThread thread_;
  Pump& pump_;
  std::unique_ptr<Policy> policy_;
  TaskQueue queue_;
  MicrotaskQueue microtasks_;
  TaskId last_task_id_;
  const Task* current_task_ = nullptr;
  IdlePeriod idle_period_;
  std::optional<TimePoint> paused_until_;
  bool quitting_ = false;
};

}  // namespace bulkhead::loop
