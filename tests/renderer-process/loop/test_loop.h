// An event loop on a clock that moves only when the loop sleeps or a task says that it was busy.
#pragma once

#include <string>
#include <vector>

#include "renderer-process/loop/timers.h"

namespace bulkhead::loop {

using Log = std::vector<std::string>;

class TestLoop final : private Pump, private TaskOwner {
 public:
  explicit TestLoop(std::unique_ptr<Policy> policy = html_policy()) : loop(*this, std::move(policy)) {}

  // Runs until the loop would sleep for ever.
  const Log& run() {
    loop.run();
    return log;
  }

  void work_for(Duration duration) { now_ += duration; }

  // Adds "NAME@MILLISECONDS" to the log.
  void note(const std::string& name) {
    log.push_back(name + '@' + std::to_string((now_ - kStart) / std::chrono::milliseconds(1)));
  }

  std::function<void()> noting(std::string name) {
    return [this, name = std::move(name)] { note(name); };
  }

  TaskId post(std::function<void()> steps, Priority priority = Priority::user_visible) {
    return tasks.post({.priority = priority, .steps = std::move(steps)});
  }

  Timers::Handle set(Timers::Kind kind, Duration delay, std::function<void()> callback) {
    return timers.set({.kind = kind, .delay = delay, .callback = std::move(callback)});
  }

  Log log;
  int wake_ups = 0;
  EventLoop loop;
  std::shared_ptr<Activity> activity = std::make_shared<Activity>();
  TaskGroup tasks{loop, *this, activity};
  Timers timers{tasks};

 private:
  // A whole second, so that throttled timers fall on round times.
  static constexpr TimePoint kStart{std::chrono::seconds(1)};

  TimePoint now() const override { return now_; }
  void poll() override {}

  void wait(std::optional<TimePoint> deadline) override {
    if (!deadline) return loop.quit();
    ++wake_ups;
    now_ = std::max(now_, *deadline);
  }

  void around_task(const Task& /*task*/, const std::function<void()>& run_it) override { run_it(); }

  TimePoint now_ = kStart;
};

}  // namespace bulkhead::loop
