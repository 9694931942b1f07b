// The Worker object, in the thread that started the worker:
// https://html.spec.whatwg.org/multipage/workers.html#worker

#include <unordered_map>

#include "renderer-process/web/services/messaging/message_port.h"
#include "renderer-process/web/services/network/network_scope.h"
#include "renderer-process/web/services/workers/bindings.h"
#include "renderer-process/web/services/workers/worker_thread.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

// About what a worker's thread and its heap take before its script adds any.
constexpr std::size_t kBytesOfIdleWorker = std::size_t{1} << 20;

class Worker;

// This thread's running workers, by number.
thread_local std::unordered_map<int, Worker*> running_workers;

class Worker final : public dom::EventTarget, private ActiveObject {
 public:
  BULKHEAD_INTERFACE("Worker", &EventTarget::own_interface)

  Worker(NetworkScope& scope, std::unique_ptr<WorkerThread> thread, const Url& url)
      : scope_(scope),
        thread_(std::move(thread)),
        description_(fmt::format("worker {}{}", short_name(url.href()), describe_cause(js::calling_line()))) {
    set_outside_bytes(kBytesOfIdleWorker);
  }

  // A global stops its workers before it can be collected, so a worker that still runs has a live one.
  ~Worker() override {
    if (thread_) release();
  }

  void trace(js::Tracer& tracer) const override {
    EventTarget::trace(tracer);
    tracer(&scope_);
    tracer(port_);
  }

  void launch(WorkerStart start) {
    auto [near_end, far_end] = PortHandle::make_pair();
    js::lazily(port_, scope_, std::move(near_end), this).start();
    start.port = std::move(far_end);
    activity_ = start.environment.activity;
    start.reports = make_reports();
    has_other_wakers_ = start.reports.has_other_wakers;
    running_workers[thread_->number()] = this;
    scope_.add_active(*this);

    // Its first act is to fetch its script, so it needs its channel before it needs its thread.
    scope_.network().open_worker_channel([number = thread_->number(), waiting = std::make_shared<WorkerStart>(
                                                                          std::move(start))](auto endpoint) {
      if (running_workers.contains(number))
        running_workers[number]->start_thread(std::move(*waiting), std::move(endpoint));
    });
  }

  void post_message(const js::Any& data, const TransferOrOptions& transfer) {
    port_->post_message(data, transfer);
  }

  // Unlike a worker's own close(), this also drops what it has already sent.
  void terminate() {
    port_->close();
    is_terminated_ = true;
    release();
  }

 private:
  const js::Cell& as_cell() const override { return *this; }
  // An idle worker that only its parent can wake has finished, once no script can reach this object. The
  // worker changes the other two only while it is busy, so they are read last.
  bool can_still_fire_events() const override {
    return !activity_->is_idle() || *has_other_wakers_ || port_->has_waiting_messages();
  }

  void stop() override { terminate(); }
  std::string describe_pending_work() const override { return activity_->is_idle() ? "" : description_; }

  void release() {
    if (thread_) running_workers.erase(thread_->number());
    scope_.remove_active(*this);
    thread_.reset();
  }

  // A function for the worker's thread, which has `steps` run on this one if the worker is still running
  // then.
  template <typename... Args>
  std::function<void(Args...)> from_worker_thread(void (Worker::*steps)(Args...)) {
    return [inbox = scope_.agent().pump().inbox(), activity = activity_, number = thread_->number(),
            steps](Args... args) {
      inbox->post([=, busy = activity->hold()] {
        if (running_workers.contains(number)) (running_workers[number]->*steps)(args...);
      });
    };
  }

  WorkerReports make_reports() {
    return {from_worker_thread(&Worker::queue_error), from_worker_thread(&Worker::queue_failure),
            from_worker_thread(&Worker::release)};
  }

  void start_thread(WorkerStart start, std::variant<Error, ipc::Endpoint> endpoint) {
    const Url url = start.environment.url;
    const loop::Activity::Token busy = start.starting_up;
    if (auto* network = std::get_if<ipc::Endpoint>(&endpoint)) start.network = std::move(*network);
    const Status started =
        endpoint.index() == 0 ? Status(std::get<Error>(endpoint)) : thread_->start(std::move(start));
    if (started) return;
    scope_.report_load_failure({url, started.error()});
    queue_failure();
    release();
  }

  void queue_failure() {
    scope_.queue_task(loop::TaskSource::dom_manipulation, "a worker failed to start",
                      [self = js::Root(*this)] { self->fire("error", {.cancelable = true}); });
  }

  // https://html.spec.whatwg.org/multipage/workers.html#runtime-script-errors-2
  void queue_error(const js::ErrorReport& report) {
    scope_.queue_task(loop::TaskSource::dom_manipulation, "a worker threw", [self = js::Root(*this), report] {
      if (!self->is_terminated_ && self->fire(*make_error_event(report, js::Value::null()))) {
        self->scope_.report_error(report, js::Value::null());
      }
    });
  }

  NetworkScope& scope_;
  std::unique_ptr<WorkerThread> thread_;
  std::string description_;
  std::shared_ptr<loop::Activity> activity_;
  std::shared_ptr<std::atomic<bool>> has_other_wakers_;
  MessagePort* port_ = nullptr;
  bool is_terminated_ = false;
};

enum class WorkerType { classic, module };
constexpr auto idl_names(WorkerType /*tag*/) {
  return js::names("classic", "module");
}

struct WorkerOptions {
  std::string name;
  WorkerType type = WorkerType::classic;

  void declare(js::Members& members) { members({{"name", name}, {"type", type}}); }
};

js::Root<Worker> construct_worker(const js::UsvString& script_url, const WorkerOptions& options) {
  NetworkScope& parent = NetworkScope::current();
  if (parent.is_shut_down()) throw js::dom_exception("InvalidStateError", "the document has been unloaded");
  const bool is_classic_loop = parent.agent().profile() == msg::LoopProfile::classic;
  WorkerStart start{.environment = parent.environment(),
                    .profile = is_classic_loop ? msg::LoopProfile::classic : msg::LoopProfile::html,
                    .name = options.name,
                    .is_module = options.type == WorkerType::module};

  const Url& url = start.environment.url = parent.parse_url(script_url);
  if (url.scheme() == "blob") {
    start.script = read_blob_url(url);  // Now, as the page may revoke the URL straight away.
  } else if (url.scheme() == "data") {
    start.environment.origin = Origin::make_opaque();
    start.environment.is_cross_origin_isolated = false;
  } else if (Origin::of(url) != parent.environment().origin) {
    throw js::dom_exception("SecurityError", "a worker's script must have the origin of its page");
  }

  start.parent_policies = parent.policies().container();
  start.request = ResourceRequest::plain(url, msg::Destination::worker, msg::RequestMode::same_origin);
  if (const Status allowed = parent.fetcher().authorize(start.request); !allowed)
    start.script = Response{.url = url, .error = allowed.error()};

  std::unique_ptr<WorkerThread> thread = WorkerThread::reserve();
  if (!thread) {
    js::Runtime::current().collect_garbage();  // It frees the places of workers that have finished.
    thread = WorkerThread::reserve();
  }
  if (!thread)
    throw js::dom_exception("QuotaExceededError",
                            fmt::format("a process may run at most {} workers", kMostWorkers));
  start.environment.activity = std::make_shared<loop::Activity>(parent.environment().activity);
  start.starting_up = start.environment.activity->hold();
  js::Root<Worker> worker = js::make<Worker>(parent, std::move(thread), url);
  worker->launch(std::move(start));
  return worker;
}

}  // namespace

void bind_worker() {
  js::Binder<Worker>(kWeb | kWshScript)
      .constructor(construct_worker)
      .method("postMessage", &Worker::post_message)
      .method("terminate", &Worker::terminate);
  bind_event_handlers(Worker::own_interface, {"error", "message"});
}

}  // namespace bulkhead::web
