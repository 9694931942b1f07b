#include "renderer-process/web/scope/agent.h"

#include <algorithm>
#include <utility>

namespace bulkhead::web {
namespace {

// A renderer's first collection costs it about 0.1 MiB of pages that it shared with the zygote. One that has
// loaded jQuery is past this, and gets back three times that.
constexpr std::size_t kGrowthWorthCollecting = std::size_t{256} << 10;

// A collection here also drops compiled code, so it waits for a real lull.
constexpr Duration kQuietTime = std::chrono::seconds(2);

// A clock or a poll that works less than this in that time does not spoil the lull.
constexpr Duration kMostWorkInLull = kQuietTime / 20;

// A page that is working at all would soon compile its code again, so it is left alone for a while.
constexpr Duration kTimeBetweenShedsOfWorkingPage = std::chrono::seconds(30);

std::unique_ptr<loop::Policy> policy_for(msg::LoopProfile profile) {
  switch (profile) {
    case msg::LoopProfile::classic:
      return loop::classic_policy();
    case msg::LoopProfile::node:
      return loop::node_policy();
    // Windows Script Host has no timers to disagree about; see WshScope.
    case msg::LoopProfile::wsh:
    case msg::LoopProfile::html:
      break;
  }
  return loop::html_policy();
}

}  // namespace

Agent::Agent(std::unique_ptr<js::Runtime> runtime, msg::LoopProfile profile,
             std::shared_ptr<js::Terminator> terminator, msg::RendererStatus& status)
    : profile_(profile),
      status_(status),
      loop_(pump_, policy_for(profile)),
      engine_tasks_(loop_, *this, std::make_shared<loop::Activity>()),
      runtime_(std::move(runtime)),
      bytes_after_last_shed_(runtime_->heap_bytes()) {
  runtime_->attach(engine_tasks_, pump_.inbox(), std::move(terminator));
  runtime_->on_collection([this] { status_.js_heap_bytes = runtime_->heap_bytes(); });
  status_.js_heap_bytes = runtime_->heap_bytes();
  ledger_.open({msg::MemoryOwner::script_heap, [this] { return runtime_->heap_bytes(); },
                [this] {
                  if (has_grown()) shed();
                }});
  ledger_.open({msg::MemoryOwner::buffers, [this] { return runtime_->memory_usage().buffer_bytes; }});
}

Agent::~Agent() {
  engine_tasks_.close();
}

void Agent::set_busy_since(TimePoint time) {
  busy_since_ = time;
  status_.busy_since.store(time.time_since_epoch().count(), std::memory_order_relaxed);
}

Duration Agent::measure_task(const std::function<void()>& run) {
  set_busy_since(loop_.now());
  run();
  const Duration duration = loop_.now() - busy_since_;
  work_while_waiting_ += duration;
  set_busy_since({});

  if (duration > loop::kLongTask) ++status_.long_tasks;
  runtime_->collect_garbage_if_due();
  status_.js_heap_bytes.store(runtime_->heap_bytes(), std::memory_order_relaxed);
  if (has_grown()) collect_when_quiet();
  if (task_observer_) task_observer_();
  return duration;
}

void Agent::pause_task(const std::function<void()>& wait) {
  const Duration busy_so_far = loop_.now() - busy_since_;
  set_busy_since({});
  wait();
  set_busy_since(loop_.now() - busy_so_far);
}

void Agent::around_task(const loop::Task& /*task*/, const std::function<void()>& run) {
  set_busy_since(loop_.now());
  run();
  set_busy_since({});
}

void Agent::after_waiting_tasks(std::string name, std::function<void()> steps) {
  engine_tasks_.post(
      {.source = loop::TaskSource::engine, .name = std::move(name), .steps = std::move(steps)});
}

void Agent::after_delay(std::string name, Duration delay, std::function<void()> steps) {
  engine_tasks_.post({.source = loop::TaskSource::engine,
                      .name = std::move(name),
                      .priority = loop::Priority::background,
                      .delay = delay,
                      .steps = std::move(steps)});
}

void Agent::collect_when_quiet() {
  if (std::exchange(collection_is_planned_, true)) return;
  work_while_waiting_ = {};
  after_delay("collect garbage if quiet", kQuietTime, [this] {
    collection_is_planned_ = false;
    const bool may_disturb = loop_.now() - last_shed_ > kTimeBetweenShedsOfWorkingPage;
    if (work_while_waiting_ > (may_disturb ? kMostWorkInLull : Duration())) return collect_when_quiet();
    shed();
  });
}

bool Agent::has_grown() const {
  // A large app has more compiled code to lose, so it has to grow by more.
  const std::size_t allowed = std::max(kGrowthWorthCollecting, bytes_after_last_shed_ / 4);
  return runtime_->heap_bytes() + runtime_->cell_bytes() > bytes_after_last_shed_ + allowed;
}

void Agent::shed() {
  runtime_->shed();
  last_shed_ = loop_.now();
  bytes_after_last_shed_ = runtime_->heap_bytes() + runtime_->cell_bytes();
}

}  // namespace bulkhead::web
