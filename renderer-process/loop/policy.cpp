#include "renderer-process/loop/policy.h"

#include <algorithm>

namespace bulkhead::loop {
namespace {

using namespace std::chrono_literals;
using State = TaskQueue::State;

constexpr Duration kClampedDelay = 4ms;

void make_all_ready(TaskQueue& queue, const std::vector<const Task*>& tasks) {
  for (const Task* task : tasks) {
    queue.make_ready(task->id);
  }
}

// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
class HtmlPolicy final : public Policy {
 public:
  Duration timer_delay(Duration requested, int nesting) const override {
    return nesting > kDeepestUnclamped ? std::max(requested, kClampedDelay) : requested;
  }

  // The standard counts from the end of the callback. Chromium keeps to the first beat and skips those that
  // were missed, so that an interval does not drift.
  TimePoint next_interval(const IntervalRun& run, Duration period) const override {
    if (period == Duration::zero()) return run.ended;
    return run.due + period * ((run.started - run.due) / period + 1);
  }

  void release(TaskQueue& queue, TimePoint now) override { make_all_ready(queue, queue.expired(now)); }

 private:
  static constexpr int kDeepestUnclamped = 5;
};

class ClassicPolicy final : public Policy {
 public:
  Duration timer_delay(Duration requested, int /*nesting*/) const override {
    return std::max(requested, kClampedDelay);
  }

  TimePoint next_interval(const IntervalRun& run, Duration period) const override {
    return run.ended + period;
  }

  // A timer runs only when no other task is ready. Of the timers that are due, the one with the shortest
  // delay goes first, and then the oldest.
  void release(TaskQueue& queue, TimePoint now) override {
    std::vector<const Task*> timers;
    for (const Task* task : queue.expired(now)) {
      if (task->source == TaskSource::timer) {
        timers.push_back(task);
      } else {
        queue.make_ready(task->id);
      }
    }
    if (timers.empty() || queue.first(State::ready) != nullptr) return;
    const auto rank = [](const Task* timer) { return std::pair(timer->delay, timer->id); };
    queue.make_ready(std::ranges::min(timers, {}, rank)->id);
  }
};

// https://nodejs.org/en/learn/asynchronous-work/event-loop-timers-and-nexttick
class NodePolicy final : public Policy {
 public:
  Duration timer_delay(Duration requested, int /*nesting*/) const override {
    return std::max(requested, kShortestDelay);
  }

  TimePoint next_interval(const IntervalRun& run, Duration period) const override {
    return run.started + period;
  }

  State first_state(const Task& task) const override {
    return task.source == TaskSource::immediate ? State::immediate : State::ready;
  }

  // A phase runs the tasks that were waiting for it when it started. The next phase starts once they have
  // run.
  void release(TaskQueue& queue, TimePoint now) override {
    for (int phase = 0; phase < 2 && queue.first(State::ready) == nullptr; ++phase) {
      make_all_ready(queue, timers_are_next_ ? queue.expired(now) : queue.all(State::immediate));
      timers_are_next_ = !timers_are_next_;
    }
    // Like libuv, an idle loop starts again with its timers.
    if (queue.first(State::ready) == nullptr) timers_are_next_ = true;
  }

  // In Node, a main script's setTimeout(f, 0) runs before its setImmediate(g) only if starting the loop takes
  // a millisecond. Here starting always takes that long, so the order is fixed.
  Duration start_up_time() const override { return kShortestDelay; }

 private:
  static constexpr Duration kShortestDelay = 1ms;

  bool timers_are_next_ = true;
};

}  // namespace

std::unique_ptr<Policy> html_policy() {
  return std::make_unique<HtmlPolicy>();
}

std::unique_ptr<Policy> classic_policy() {
  return std::make_unique<ClassicPolicy>();
}

std::unique_ptr<Policy> node_policy() {
  return std::make_unique<NodePolicy>();
}

}  // namespace bulkhead::loop
