// scheduler.postTask and scheduler.yield: https://wicg.github.io/scheduling-apis/

#include <algorithm>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/continuation.h"
#include "renderer-process/web/scope/delay.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/values/scheduling/bindings.h"
#include "renderer-process/web/values/scheduling/task_signal.h"

namespace bulkhead::web {
namespace {

using loop::Priority;

// Where a task's priority and its cancellation come from. What continues after a yield inherits both.
class SchedulingState final : public js::ContinuationData {
 public:
  BULKHEAD_INTERFACE("SchedulingState", nullptr)

  SchedulingState(std::optional<Priority> priority, dom::AbortSignal* signal)
      : priority_(priority), signal_(signal) {}

  void trace(js::Tracer& tracer) const override {
    ContinuationData::trace(tracer);
    tracer(signal_);
  }

  bool has(std::optional<Priority> priority, const dom::AbortSignal* signal) const {
    return priority_ == priority && signal_ == signal;
  }

  dom::AbortSignal* abort_source() const { return signal_; }
  TaskSignal* priority_source() const { return priority_ ? nullptr : js::as<TaskSignal>(signal_); }

  Priority priority() const {
    return priority_source() != nullptr ? priority_source()->priority()
                                        : priority_.value_or(Priority::user_visible);
  }

 private:
  std::optional<Priority> priority_;
  dom::AbortSignal* signal_;
};

struct PostTaskOptions {
  js::EnforceRange<std::uint64_t> delay;
  std::optional<TaskPriority> priority;
  js::Root<dom::AbortSignal> signal;

  void declare(js::Members& members) {
    members({{"delay", delay}, {"priority", priority}, {"signal", signal}});
  }
};

Priority as_continuation(Priority priority) {
  if (priority == Priority::user_blocking) return Priority::user_blocking_continuation;
  return priority == Priority::background ? Priority::background_continuation
                                          : Priority::user_visible_continuation;
}

class Scheduler final : public Supplement<Scheduler> {
 public:
  BULKHEAD_INTERFACE("Scheduler", nullptr)
  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override {
    Supplement::trace(tracer);
    std::ranges::for_each(recent_states_, tracer);
  }

  js::Promise post_task(const js::Callback& callback, const PostTaskOptions& options) {
    const Duration delay = checked_delay(static_cast<double>(options.delay));
    const js::Root<SchedulingState> state =
        state_with(options.priority ? std::optional(to_loop_priority(*options.priority)) : std::nullopt,
                   options.signal.get());

    return schedule({.name = "scheduler.postTask", .delay = delay}, state, false,
                    [this, callback, state](const js::Promise& result) {
                      scope().run_callback("callback", [&] {
                        const js::ContinuationScope continuation(state.get());
                        try {
                          result.resolve(callback.call({}));
                        } catch (const js::Exception& exception) {
                          if (exception.is_termination) throw;
                          result.reject(exception.value);
                        }
                      });
                    });
  }

  js::Promise yield() {
    const loop::Task* task = scope().agent().loop().current_task();
    js::Root<SchedulingState> state = js::as<SchedulingState>(js::ContinuationData::current());
    if (!state) {
      const bool is_idle = task != nullptr && task->source == loop::TaskSource::idle;
      state = state_with(is_idle ? Priority::background : Priority::user_visible, nullptr);
    }
    return schedule({.name = "the rest after scheduler.yield"}, state, true,
                    [](const js::Promise& result) { result.resolve({}); });
  }

 private:
  // Tasks share their states, since one that a script waits in is costly to make.
  SchedulingState* state_with(std::optional<Priority> priority, dom::AbortSignal* signal) {
    constexpr std::size_t kMostRecentStates = 8;
    for (SchedulingState* state : recent_states_) {
      if (state->has(priority, signal)) return state;
    }
    if (recent_states_.size() == kMostRecentStates) recent_states_.erase(recent_states_.begin());
    return recent_states_.emplace_back(js::make<SchedulingState>(priority, signal).get());
  }

  js::Promise schedule(loop::Task task, const js::Root<SchedulingState>& state, bool is_continuation,
                       std::function<void(const js::Promise&)> steps) {
    dom::AbortSignal* signal = state->abort_source();
    if (signal != nullptr && signal->aborted()) return js::Promise::rejected_with(signal->reason());

    const auto effective = [is_continuation](Priority priority) {
      return is_continuation ? as_continuation(priority) : priority;
    };
    js::Promise result = js::Promise::pending();
    loop::TaskGroup& tasks = scope().tasks();
    task.source = loop::TaskSource::posted_task;
    task.queued_by = js::calling_line();
    task.priority = effective(state->priority());
    task.steps = [this, state, result, steps = std::move(steps)] {
      const loop::TaskId id = scope().agent().loop().current_task()->id;
      if (TaskSignal* source = state->priority_source()) source->remove_follower(id);
      steps(result);
      if (dom::AbortSignal* source = state->abort_source()) source->remove_algorithm(id.value);
    };
    const loop::TaskId id = tasks.post(std::move(task));

    if (TaskSignal* source = state->priority_source()) {
      source->add_follower(
          id, [&tasks, id, effective](Priority priority) { tasks.set_priority(id, effective(priority)); });
    }
    if (signal != nullptr) {
      signal->add_algorithm(id.value, result.value(),
                            [&tasks, id](const js::Value& promise, const js::Value& reason) {
                              tasks.cancel(id);
                              if (js::Promise(promise).is_pending()) js::Promise(promise).reject(reason);
                            });
    }
    return result;
  }

  std::vector<SchedulingState*> recent_states_;
};

}  // namespace

void bind_scheduler() {
  bind_task_signal();
  js::Binder<Scheduler>(kWeb).method("postTask", &Scheduler::post_task).method("yield", &Scheduler::yield);
  js::Binder<GlobalScope>(0).only_in(kWeb).replaceable("scheduler", Scheduler::of);
}

}  // namespace bulkhead::web
