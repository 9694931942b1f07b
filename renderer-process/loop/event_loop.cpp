#include "renderer-process/loop/event_loop.h"

#include <algorithm>
#include <utility>

#include "common/trace.h"
#include "renderer-process/loop/task_group.h"

namespace bulkhead::loop {
namespace {

using State = TaskQueue::State;

// Short enough that input which arrives meanwhile is still answered within 100 ms.
constexpr Duration kLongestIdlePeriod = std::chrono::milliseconds(50);

}  // namespace

void EventLoop::run() {
  while (!quitting_) {
    if (!run_one_turn() && !quitting_) pump_.wait(next_wake_time());
  }
}

void EventLoop::run_until(TimePoint deadline) {
  do {
    if (!run_one_turn()) pump_.wait(std::min(deadline, next_wake_time().value_or(deadline)));
  } while (!quitting_ && now() < deadline);
}

// Runs one task, and returns false if none was ready. The standard's loop has separate steps for rendering
// and for idle callbacks. Here they are ordinary tasks, as timers are, which become ready when they are due.
bool EventLoop::run_one_turn() {
  thread_.check();
  pump_.poll();
  if (paused_until_ && now() < *paused_until_) return false;
  paused_until_.reset();
  policy_->release(queue_, now());

  const Task* next = queue_.first(State::ready);
  if (next != nullptr) {
    idle_period_ = {};
  } else {
    next = next_idle_task();
  }
  if (next == nullptr) return false;

  run_task(*queue_.remove(next->id));
  return true;
}

void EventLoop::run_task(const Task& task) {
  const trace::Span span("task", task.name, trace::enabled() ? enum_name(task.source) : "");
  const Task* outer = std::exchange(current_task_, &task);
  task.group->owner().around_task(task, [&] {
    task.steps();
    microtasks_.checkpoint();
  });
  current_task_ = outer;
}

const Task* EventLoop::next_idle_task() {
  const Task* task = queue_.first(State::idle);
  if (task == nullptr) return nullptr;
  if (now() >= idle_period_.deadline) {
    const TimePoint longest = now() + kLongestIdlePeriod;
    idle_period_ = {std::min(longest, queue_.next_wake_time().value_or(longest)), last_task_id_};
  }
  return task->id <= idle_period_.last_task ? task : nullptr;
}

std::optional<TimePoint> EventLoop::next_wake_time() const {
  if (paused_until_) return paused_until_;
  const std::optional<TimePoint> timer = queue_.next_wake_time();
  if (queue_.first(State::idle) == nullptr) return timer;
  return std::min(idle_period_.deadline, timer.value_or(idle_period_.deadline));
}

void EventLoop::finish_starting_up() {
  paused_until_ = now() + policy_->start_up_time();
}

}  // namespace bulkhead::loop
