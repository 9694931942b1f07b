// The tasks of one event loop that have not run yet. It belongs to that loop's thread.
//
// The standard has a queue per task source and lets the browser choose among them. Like Chromium, we choose
// by priority and then by age, which is the same as keeping one sorted queue.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "renderer-process/loop/task.h"

namespace bulkhead::loop {

class TaskQueue {
 public:
  enum class State {
    ready,      // May run now.
    delayed,    // Waits for a time.
    immediate,  // Waits for Node's check phase.
    idle,       // Waits for an idle period.
    frozen,     // Waits for its page to resume.
  };

  // `wake_at` matters only to a delayed task. It is later than Task::due_at when timers are throttled.
  void add(Task task, State state, TimePoint wake_at = {});
  std::optional<Task> remove(TaskId id);
  Task* find(TaskId id);

  void make_ready(TaskId id) { set_state(id, State::ready, {}); }
  void set_state(TaskId id, State state, TimePoint wake_at);
  void set_priority(TaskId id, Priority priority);
  void set_wake_time(TaskId id, TimePoint wake_at);

  // The task in `state` that is next in line, if any.
  const Task* first(State state) const;

  // The tasks in `state`, with the next in line first.
  std::vector<const Task*> all(State state) const;
  std::vector<const Task*> expired(TimePoint now) const;
  std::vector<const Task*> of_group(const TaskGroup& group) const;

  std::optional<TimePoint> next_wake_time() const;

 private:
  // Sorts the tasks by state, and within a state in the order in which they leave it.
  struct Place {
    State state;
    Priority priority{};
    TimePoint wake_at;
    TimePoint due_at;
    std::uint64_t arrival = 0;

    auto operator<=>(const Place&) const = default;
  };

  struct Entry {
    Task task;
    Place place;
  };

  Place new_place(const Task& task, State state, TimePoint wake_at);
  void move(Entry& entry, const Place& place);

  std::unordered_map<TaskId, Entry> entries_;
  std::map<Place, const Task*> line_;
  std::uint64_t arrivals_ = 0;
};

}  // namespace bulkhead::loop
