// The tasks of one document or worker: they are throttled together, and cancelled together.
// It belongs to its loop's thread.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "renderer-process/loop/event_loop.h"

namespace bulkhead::loop {

class TaskOwner {
 public:
  // Must call `run`, which runs the task and then its microtasks. The owner does what has to come before and
  // after, such as timing the task.
  virtual void around_task(const Task& task, const std::function<void()>& run) = 0;

 protected:
  ~TaskOwner() = default;
};

class TaskGroup {
 public:
  TaskGroup(EventLoop& loop, TaskOwner& owner, std::shared_ptr<Activity> activity)
      : loop_(loop), owner_(owner), activity_(std::move(activity)) {}
  TaskGroup(const TaskGroup&) = delete;
  ~TaskGroup() { close(); }

  EventLoop& loop() const { return loop_; }
  TaskOwner& owner() const { return owner_; }
  const std::shared_ptr<Activity>& activity() const { return activity_; }

  // Runs the task after its delay, or in an idle period if that is its source.
  TaskId post(Task task);
  TaskId post_at(Task task, TimePoint due);

  // Runs the task at once. Only for use between tasks.
  void run_now(Task task);

  // These do nothing to a task that has started.
  void cancel(TaskId id) { loop_.queue_.remove(id); }
  void set_priority(TaskId id, Priority priority) { loop_.queue_.set_priority(id, priority); }
  void set_keeps_page_busy(TaskId id, bool keeps_busy);

  // A throttled group's timers wake at most once a second.
  void set_throttled(bool throttled);

  // A frozen group keeps its tasks, and runs none but by run_now().
  void set_frozen(bool frozen);
  bool is_frozen() const { return frozen_; }

  // Cancels every task, and drops those posted later.
  void close();
  bool is_closed() const { return closed_; }

  std::vector<const Task*> pending() const { return loop_.queue_.of_group(*this); }

 private:
  TaskQueue::State state_for(const Task& task, TimePoint now) const;
  bool is_throttled(const Task& task) const;
  TimePoint wake_time(const Task& task) const;

  EventLoop& loop_;
  TaskOwner& owner_;
  std::shared_ptr<Activity> activity_;
  bool throttled_ = false;
  bool frozen_ = false;
  bool closed_ = false;
};

}  // namespace bulkhead::loop
