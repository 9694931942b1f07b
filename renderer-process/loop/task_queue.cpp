#include "renderer-process/loop/task_queue.h"

namespace bulkhead::loop {

TaskQueue::Place TaskQueue::new_place(const Task& task, State state, TimePoint wake_at) {
  Place place{.state = state, .arrival = ++arrivals_};
  if (state == State::ready) place.priority = task.priority;
  if (state == State::delayed) {
    place.wake_at = wake_at;
    place.due_at = task.due_at;
  }
  return place;
}

void TaskQueue::move(Entry& entry, const Place& place) {
  line_.erase(entry.place);
  entry.place = place;
  line_.emplace(place, &entry.task);
}

void TaskQueue::add(Task task, State state, TimePoint wake_at) {
  const Place place = new_place(task, state, wake_at);
  const TaskId id = task.id;
  const Entry& entry = entries_.emplace(id, Entry{std::move(task), place}).first->second;
  line_.emplace(place, &entry.task);
}

std::optional<Task> TaskQueue::remove(TaskId id) {
  auto node = entries_.extract(id);
  if (!node) return std::nullopt;
  line_.erase(node.mapped().place);
  return std::move(node.mapped().task);
}

Task* TaskQueue::find(TaskId id) {
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : &found->second.task;
}

void TaskQueue::set_state(TaskId id, State state, TimePoint wake_at) {
  Entry& entry = entries_.at(id);
  move(entry, new_place(entry.task, state, wake_at));
}

void TaskQueue::set_priority(TaskId id, Priority priority) {
  const auto found = entries_.find(id);
  if (found == entries_.end()) return;
  Entry& entry = found->second;
  entry.task.priority = priority;
  Place place = entry.place;  // It keeps its age.
  if (place.state == State::ready) place.priority = priority;
  move(entry, place);
}

void TaskQueue::set_wake_time(TaskId id, TimePoint wake_at) {
  Entry& entry = entries_.at(id);
  Place place = entry.place;
  if (place.state == State::delayed) place.wake_at = wake_at;
  move(entry, place);
}

const Task* TaskQueue::first(State state) const {
  const auto found = line_.lower_bound({.state = state});
  return found != line_.end() && found->first.state == state ? found->second : nullptr;
}

std::vector<const Task*> TaskQueue::all(State state) const {
  std::vector<const Task*> tasks;
  for (auto at = line_.lower_bound({.state = state}); at != line_.end() && at->first.state == state; ++at) {
    tasks.push_back(at->second);
  }
  return tasks;
}

std::vector<const Task*> TaskQueue::expired(TimePoint now) const {
  std::vector<const Task*> tasks;
  for (auto at = line_.lower_bound({.state = State::delayed});
       at != line_.end() && at->first.state == State::delayed && at->first.wake_at <= now; ++at) {
    tasks.push_back(at->second);
  }
  return tasks;
}

std::vector<const Task*> TaskQueue::of_group(const TaskGroup& group) const {
  std::vector<const Task*> tasks;
  for (const auto& [place, task] : line_) {
    if (task->group == &group) tasks.push_back(task);
  }
  return tasks;
}

std::optional<TimePoint> TaskQueue::next_wake_time() const {
  const Task* task = first(State::delayed);
  if (task == nullptr) return std::nullopt;
  return entries_.at(task->id).place.wake_at;
}

}  // namespace bulkhead::loop
