// Where the event loops of different hosts disagree. docs/event-loops.md compares them.
// A policy belongs to its loop's thread.
#pragma once

#include <memory>

#include "renderer-process/loop/task_queue.h"

namespace bulkhead::loop {

// One run of an interval's callback.
struct IntervalRun {
  TimePoint due;
  TimePoint started;
  TimePoint ended;
};

class Policy {
 public:
  virtual ~Policy() = default;

  // The delay that a timer really gets. `nesting` is how many timers deep the caller is.
  virtual Duration timer_delay(Duration requested, int nesting) const = 0;

  virtual TimePoint next_interval(const IntervalRun& run, Duration period) const = 0;

  // The state in which a task that has no delay enters the queue.
  virtual TaskQueue::State first_state(const Task& /*task*/) const { return TaskQueue::State::ready; }

  // Called at the start of each turn. It moves the waiting tasks that are due to the ready state.
  virtual void release(TaskQueue& queue, TimePoint now) = 0;

  // How long after a program's main script the loop first looks at its tasks.
  virtual Duration start_up_time() const { return {}; }
};

// The HTML standard's loop, with Chromium's choices where the standard leaves them open.
std::unique_ptr<Policy> html_policy();

// The browser loop as it was described around 2012.
std::unique_ptr<Policy> classic_policy();

// Node.js: a timers phase and a check phase take turns.
std::unique_ptr<Policy> node_policy();

}  // namespace bulkhead::loop
