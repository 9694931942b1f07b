// What the globals of one thread share: its event loop and its JavaScript heap.
// https://html.spec.whatwg.org/multipage/webappapis.html#integration-with-the-javascript-agent-formalism
// A renderer's main thread has one, and each worker has its own.
#pragma once

#include <functional>
#include <memory>

#include "ipc/messages/renderer_status.h"
#include "ipc/messages/zygote.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/loop/io_pump.h"
#include "renderer-process/loop/task_group.h"
#include "renderer-process/web/scope/memory_ledger.h"

namespace bulkhead::web {

class Agent final : private loop::TaskOwner {
 public:
  // `status` is where to keep this thread's figures.
  Agent(std::unique_ptr<js::Runtime> runtime, msg::LoopProfile profile,
        std::shared_ptr<js::Terminator> terminator, msg::RendererStatus& status);
  ~Agent();

  msg::LoopProfile profile() const { return profile_; }
  loop::IoPump& pump() { return pump_; }
  loop::EventLoop& loop() { return loop_; }
  msg::RendererStatus& status() const { return status_; }
  MemoryLedger& ledger() { return ledger_; }

  // Calls `run`, which runs a task, and returns how long the thread was busy with it.
  Duration measure_task(const std::function<void()>& run);

  // Calls `wait`, during which the running task counts neither as long nor as hung.
  void pause_task(const std::function<void()>& wait);

  // Runs `steps` once the tasks that are waiting now have run.
  void after_waiting_tasks(std::string name, std::function<void()> steps);

  // Runs `steps` later, whichever globals have shut down by then. It keeps no page busy.
  void after_delay(std::string name, Duration delay, std::function<void()> steps);

  // Collects garbage and gives memory back, the next time that the thread has been quiet for a while.
  void collect_when_quiet();

  // Calls `observer` after each task of a page. It must run no script.
  void after_each_task(std::function<void()> observer) { task_observer_ = std::move(observer); }

 private:
  void around_task(const loop::Task& task, const std::function<void()>& run) override;
  void set_busy_since(TimePoint time);
  bool has_grown() const;
  void shed();

  msg::LoopProfile profile_;
  msg::RendererStatus& status_;
  loop::IoPump pump_;
  loop::EventLoop loop_;
  loop::TaskGroup engine_tasks_;
  std::unique_ptr<js::Runtime> runtime_;
  MemoryLedger ledger_;
  std::function<void()> task_observer_;

  TimePoint busy_since_;
  Duration work_while_waiting_{};  // Since the last collection was planned.
  TimePoint last_shed_;
  std::size_t bytes_after_last_shed_;
  bool collection_is_planned_ = false;
};

}  // namespace bulkhead::web
