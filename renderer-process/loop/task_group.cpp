#include "renderer-process/loop/task_group.h"

#include <utility>

namespace bulkhead::loop {

TaskId TaskGroup::post(Task task) {
  const TimePoint due = loop_.now() + task.delay;
  return post_at(std::move(task), due);
}

TaskId TaskGroup::post_at(Task task, TimePoint due) {
  if (closed_) return {};
  loop_.thread_.check();
  const TaskId id{++loop_.last_task_id_.value};
  task.id = id;
  task.group = this;
  task.queued_at = loop_.now();
  task.due_at = due;
  task.keeps_page_busy = activity_->hold();

  const TaskQueue::State state = state_for(task, task.queued_at);
  const TimePoint wake_at = wake_time(task);
  loop_.queue_.add(std::move(task), state, wake_at);
  return id;
}

TaskQueue::State TaskGroup::state_for(const Task& task, TimePoint now) const {
  if (frozen_) return TaskQueue::State::frozen;
  if (task.delay > Duration::zero() || task.due_at > now || is_throttled(task))
    return TaskQueue::State::delayed;
  return task.source == TaskSource::idle ? TaskQueue::State::idle : loop_.policy().first_state(task);
}

void TaskGroup::run_now(Task task) {
  if (const std::optional<Task> posted = loop_.queue_.remove(post(std::move(task)))) loop_.run_task(*posted);
}

void TaskGroup::set_keeps_page_busy(TaskId id, bool keeps_busy) {
  if (Task* task = loop_.queue_.find(id)) task->keeps_page_busy = keeps_busy ? activity_->hold() : nullptr;
}

bool TaskGroup::is_throttled(const Task& task) const {
  const bool is_delayed_post = task.source == TaskSource::posted_task && task.delay > Duration::zero();
  return throttled_ && (task.source == TaskSource::timer || is_delayed_post);
}

// A throttled timer wakes on a whole second of the clock, so that all hidden pages wake the machine together.
TimePoint TaskGroup::wake_time(const Task& task) const {
  return is_throttled(task) ? std::chrono::ceil<std::chrono::seconds>(task.due_at) : task.due_at;
}

void TaskGroup::set_throttled(bool throttled) {
  throttled_ = throttled;
  for (const Task* task : pending()) {
    loop_.queue_.set_wake_time(task->id, wake_time(*task));
  }
}

void TaskGroup::set_frozen(bool frozen) {
  if (std::exchange(frozen_, frozen) == frozen) return;
  for (const Task* task : pending()) {
    loop_.queue_.set_state(task->id, state_for(*task, loop_.now()), wake_time(*task));
  }
}

void TaskGroup::close() {
  if (std::exchange(closed_, true)) return;
  // They leave the queue before any is destroyed, as destroying one may cancel another.
  std::vector<std::optional<Task>> cancelled;
  for (const Task* task : pending()) {
    cancelled.push_back(loop_.queue_.remove(task->id));
  }
}

}  // namespace bulkhead::loop
