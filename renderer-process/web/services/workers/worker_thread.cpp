#include "renderer-process/web/services/workers/worker_thread.h"

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "common/log.h"
#include "common/thread.h"
#include "common/worker_thread_flag.h"
#include "renderer-process/web/services/workers/worker_scope.h"

namespace bulkhead::web {
namespace {

std::atomic<int> live_workers = 0;
std::atomic<int> workers_started = 0;

// The running workers of each document, with those that other workers have started.
struct {
  std::mutex mutex;
  std::map<js::Terminator*, DocumentId> documents;
} worker_threads;

}  // namespace

struct WorkerThread::Control {
  const std::shared_ptr<js::Terminator> terminator = js::make_terminator();

  std::mutex mutex;
  bool stop_requested = false;
  std::function<void()> wake_and_close;  // Set once the worker has a loop.
};

std::unique_ptr<WorkerThread> WorkerThread::reserve() {
  std::unique_ptr<WorkerThread> thread(new WorkerThread);
  return live_workers <= kMostWorkers ? std::move(thread) : nullptr;
}

WorkerThread::WorkerThread() : number_(++workers_started), control_(std::make_shared<Control>()) {
  ++live_workers;
}

WorkerThread::~WorkerThread() {
  --live_workers;
  {
    const std::scoped_lock lock(worker_threads.mutex);
    worker_threads.documents.erase(control_->terminator.get());
  }
  js::terminate(*control_->terminator);
  const std::scoped_lock lock(control_->mutex);
  control_->stop_requested = true;
  if (control_->wake_and_close) control_->wake_and_close();
}

void WorkerThread::set_paused(DocumentId document, bool is_paused) {
  const std::scoped_lock lock(worker_threads.mutex);
  for (const auto& [terminator, owner] : worker_threads.documents) {
    if (owner == document) js::set_paused(*terminator, is_paused);
  }
}

Status WorkerThread::start(WorkerStart start) {
  {
    const std::scoped_lock lock(worker_threads.mutex);
    worker_threads.documents.emplace(control_->terminator.get(), start.environment.document);
  }
  auto main = [start = std::move(start), control = control_,
               name = "worker-" + std::to_string(number_)]() mutable {
    set_thread_name(name);
    is_worker_thread = true;
    const WorkerReports reports = start.reports;
    if (const Status ran = run(std::move(start), *control, name); !ran) {
      log::warn("cannot start a worker: {}", ran.error().message);
      reports.failed_to_start();
    }
    reports.ended();
  };
  try {
    std::thread(std::move(main)).detach();
    return {};
  } catch (const std::system_error& error) {
    return fail("cannot start a thread: {}", error.code().message());
  }
}

// https://html.spec.whatwg.org/multipage/workers.html#run-a-worker
Status WorkerThread::run(WorkerStart start, Control& control, const std::string& thread_name) try {
  Result<std::unique_ptr<js::Runtime>> runtime = js::Runtime::create();
  if (!runtime) return runtime.error();
  (*runtime)->allow_blocking();
  msg::RendererStatus unreported{};  // The figures that the browser sees are the main thread's.
  Agent agent(std::move(*runtime), start.profile, control.terminator, unreported);
  NetworkClient network;
  if (Status connected = network.connect(agent.pump().io(), std::move(start.network)); !connected)
    return connected;

  const js::Root<WorkerScope> scope =
      GlobalScope::create<WorkerScope>(kWorker, agent, network, start, thread_name);
  {
    const std::scoped_lock lock(control.mutex);
    if (control.stop_requested) return {};
    control.wake_and_close = [inbox = agent.pump().inbox(), worker = scope.get()] {
      inbox->post([worker] { worker->close(); });
    };
  }
  scope->start(std::move(start));
  agent.loop().run();
  scope->shut_down();
  scope->drop_roots();
  return {};
} catch (const js::Exception&) {
  return fail("out of memory");
} catch (const std::exception& error) {
  return fail("{}", error.what());
}

}  // namespace bulkhead::web
