#include "renderer-process/loop/timers.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace bulkhead::loop {
namespace {

// A timer's nesting level stops growing here, so that an interval's cannot overflow. No policy tells levels
// this deep apart.
constexpr int kDeepestNesting = 100;

std::string describe(const Timers::Timer& timer, Duration real_delay) {
  if (timer.kind == Timers::Kind::immediate) return "setImmediate";
  const auto milliseconds = [](Duration delay) { return delay / std::chrono::milliseconds(1); };
  std::string name =
      fmt::format("{} {} ms", timer.kind == Timers::Kind::interval ? "setInterval" : "setTimeout",
                  milliseconds(timer.delay));
  if (real_delay != timer.delay) name += fmt::format(" (clamped to {} ms)", milliseconds(real_delay));
  return name;
}

}  // namespace

Timers::Handle Timers::set(Timer timer) {
  do {
    last_handle_ = last_handle_ % std::numeric_limits<Handle>::max() + 1;
  } while (active_.contains(last_handle_));
  if (tasks_.is_closed()) return last_handle_;

  active_[last_handle_].timer = std::make_shared<const Timer>(std::move(timer));
  const Task* caller = tasks_.loop().current_task();
  schedule(last_handle_, caller == nullptr ? 0 : caller->timer_nesting, std::nullopt);
  return last_handle_;
}

void Timers::schedule(Handle handle, int nesting, const std::optional<IntervalRun>& last_run) {
  Active& active = active_.at(handle);
  const Timer& timer = *active.timer;
  const Policy& policy = tasks_.loop().policy();
  const bool is_immediate = timer.kind == Kind::immediate;
  const Duration delay = is_immediate ? Duration::zero() : policy.timer_delay(timer.delay, nesting);
  const TimePoint due = last_run ? policy.next_interval(*last_run, delay) : tasks_.loop().now() + delay;

  active.task = tasks_.post_at({.source = is_immediate ? TaskSource::immediate : TaskSource::timer,
                                .name = describe(timer, delay),
                                .queued_by = timer.set_by,
                                .delay = delay,
                                .timer_nesting = std::min(nesting + 1, kDeepestNesting),
                                .steps = [this, handle] { fire(handle); }},
                               due);
  if (!active.keeps_page_busy) tasks_.set_keeps_page_busy(active.task, false);
}

void Timers::fire(Handle handle) {
  const EventLoop& loop = tasks_.loop();
  const std::shared_ptr<const Timer> timer = active_.at(handle).timer;
  if (timer->kind != Kind::interval) active_.erase(handle);

  const TimePoint started = loop.now();
  timer->callback();

  if (active_.contains(handle)) {
    const Task& task = *loop.current_task();
    schedule(handle, task.timer_nesting, IntervalRun{task.due_at, started, loop.now()});
  }
}

void Timers::clear(Handle handle) {
  if (const auto cleared = active_.extract(handle)) tasks_.cancel(cleared.mapped().task);
}

void Timers::set_keeps_page_busy(Handle handle, bool keeps_busy) {
  const auto found = active_.find(handle);
  if (found == active_.end()) return;
  found->second.keeps_page_busy = keeps_busy;
  tasks_.set_keeps_page_busy(found->second.task, keeps_busy);
}

}  // namespace bulkhead::loop
