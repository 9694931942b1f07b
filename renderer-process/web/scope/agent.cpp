#include "renderer-process/web/scope/agent.h"

#include <utility>

namespace bulkhead::web {
namespace {

// A renderer's first collection costs it about 0.4 MiB of pages that it shared with the zygote.
constexpr std::size_t kGrowthWorthCollecting = std::size_t{1} << 20;

// A collection here also drops compiled code, so it waits for a real lull.
constexpr Duration kQuietTime = std::chrono::seconds(2);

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
      heap_after_last_collection_(runtime_->heap_bytes()) {
  runtime_->attach(engine_tasks_, pump_.inbox(), std::move(terminator));
  runtime_->on_collection([this] { status_.js_heap_bytes = runtime_->heap_bytes(); });
  status_.js_heap_bytes = heap_after_last_collection_;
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
  last_page_task_ = loop_.now();
  const Duration duration = last_page_task_ - busy_since_;
  set_busy_since({});

  if (duration > loop::kLongTask) ++status_.long_tasks;
  runtime_->collect_garbage_if_due();
  const std::size_t heap = runtime_->heap_bytes();
  status_.js_heap_bytes.store(heap, std::memory_order_relaxed);
  if (heap > heap_after_last_collection_ + kGrowthWorthCollecting) collect_when_quiet();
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

void Agent::collect_when_quiet() {
  if (std::exchange(collection_is_planned_, true)) return;
  engine_tasks_.post({.source = loop::TaskSource::engine,
                      .name = "collect garbage if quiet",
                      .priority = loop::Priority::background,
                      .delay = kQuietTime,
                      .steps = [this] {
                        collection_is_planned_ = false;
                        if (loop_.now() - last_page_task_ < kQuietTime) return collect_when_quiet();
                        runtime_->shed();
                        heap_after_last_collection_ = runtime_->heap_bytes();
                      }});
}

}  // namespace bulkhead::web
