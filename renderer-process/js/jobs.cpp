// Everything that the engine asks its host to run later: promise jobs, WebAssembly's compilations and
// FinalizationRegistry's callbacks.
// https://html.spec.whatwg.org/multipage/webappapis.html#javascript-specification-host-hooks

#include <js/GCAPI.h>
#include <js/GlobalObject.h>

#include <utility>
#include <vector>

#include "renderer-process/js/continuation.h"
#include "renderer-process/js/engine_version.h"
#include "renderer-process/js/runtime_state.h"

namespace bulkhead::js {
namespace {

RealmHost* current_host() {
  return host_of(JS::CurrentGlobalOrNull(context()));
}

loop::MicrotaskQueue& microtasks() {
  return Runtime::current().state().tasks->loop().microtasks();
}

void run_microtask(const Value& global, std::string_view kind, const std::function<void()>& steps) {
  const RealmScope scope(global);
  RealmHost* host = current_host();
  if (host == nullptr) return;
  const auto run = [&] { host->around_microtask(kind, [&] { run_script(steps); }); };
  report_exceptions(std::ref(run));
}

// Wraps `steps` to run later, in the realm that is current now.
loop::MicrotaskQueue::Steps as_microtask(std::string_view kind, std::function<void()> steps) {
  return
      [global = current_global(), data = Root(ContinuationData::current()), kind, steps = std::move(steps)] {
        const ContinuationScope continuation(data.get());
        run_microtask(global, kind, steps);
      };
}

void add_microtask(loop::MicrotaskQueue::Steps microtask) {
  queue_next_await();
  microtasks().add(std::move(microtask));
}

// While no other microtask waits, the engine may carry an async function past its `await` without one. No
// script can tell.
void run_promise_job(const Value& job) {
  if (microtasks().empty() && !current_host()->observes_microtasks()) JS::JobQueueIsEmpty(context());
  job.call({});
}

class PromiseJobQueue final : public version::JobQueue {
 public:
  JSObject* getIncumbentGlobal(JSContext* cx) override {
    JSObject* token = nullptr;
    ContinuationData* data = ContinuationData::current();
    if (data != nullptr && !guarded([&] { token = &Engine::handle(data->token()).toObject(); }))
      JS_ClearPendingException(cx);
    return token != nullptr ? token : JS::CurrentGlobalOrNull(cx);
  }

  bool enqueuePromiseJob(JSContext* /*cx*/, JS::HandleObject /*promise*/, JS::HandleObject job,
                         JS::HandleObject /*allocation_site*/, JS::HandleObject incumbent) override {
    return guarded([&] {
      const Value steps = Engine::wrap(job.get());
      const Root<ContinuationData> data = ContinuationData::of_token(Engine::wrap(incumbent.get()));
      add_microtask([steps, data, global = global_of_callback(steps)] {
        const ContinuationScope continuation(data.get());
        run_microtask(global, "promise", [&] { run_promise_job(steps); });
        queue_next_await();
      });
    });
  }

  // Only a debugger's hooks use the rest, to keep their own jobs apart, and ours (entry_probe.h) queues none.
  void runJobs(JSContext* /*cx*/) override {}
  bool empty() const override { return true; }
  ::js::UniquePtr<SavedJobQueue> saveJobQueue(JSContext* /*cx*/) override {
    return ::js::MakeUnique<SavedJobQueue>();
  }
};

void track_rejection(JSContext* cx, bool /*is_muted*/, JS::HandleObject promise,
                     JS::PromiseRejectionHandlingState state, void* /*data*/) {
  RealmHost* host = host_of(JS::GetNonCCWObjectGlobal(promise));
  if (host == nullptr) return;
  const bool tracked = guarded([&] {
    if (state == JS::PromiseRejectionHandlingState::Unhandled) {
      host->promise_rejected(Promise(Engine::wrap(promise.get())));
    } else {
      host->rejection_handled(Promise(Engine::wrap(promise.get())));
    }
  });
  if (!tracked) JS_ClearPendingException(cx);
}

void queue_registry_cleanup(JSFunction* cleanup, JSObject* /*incumbent*/, void* /*data*/) {
  Runtime::current().state().tasks->post({.source = loop::TaskSource::engine,
                                          .name = "FinalizationRegistry callbacks",
                                          .steps = [cleanup = Engine::wrap(JS_GetFunctionObject(cleanup))] {
                                            const RealmScope scope(cleanup);
                                            run_script([&] { cleanup.call({}); });
                                          }});
}

// A helper thread calls this when it has compiled a WebAssembly module.
bool dispatch_to_event_loop(void* state, JS::Dispatchable* result) {
  Runtime::State& runtime = *static_cast<Runtime::State*>(state);
  const std::scoped_lock lock(runtime.compilations.mutex);
  if (runtime.compilations.closed) return false;
  runtime.compilations.finished.push_back(result);
  runtime.inbox->post([&runtime] {
    runtime.tasks->post({.source = loop::TaskSource::engine, .name = "WebAssembly compiled", .steps = [] {
                           deliver_compilations(JS::Dispatchable::NotShuttingDown);
                         }});
  });
  return true;
}

}  // namespace

void deliver_compilations(JS::Dispatchable::MaybeShuttingDown shutting_down) {
  auto& compilations = Runtime::current().state().compilations;
  std::vector<JS::Dispatchable*> results;
  {
    const std::scoped_lock lock(compilations.mutex);
    compilations.closed = shutting_down == JS::Dispatchable::ShuttingDown;
    results.swap(compilations.finished);
  }
  for (JS::Dispatchable* result : results) {
    result->run(context(), shutting_down);
  }
}

void install_job_hooks() {
  static PromiseJobQueue job_queue;  // It has no state, so all threads share it.
  JS::SetJobQueue(context(), &job_queue);
  JS::SetPromiseRejectionTrackerCallback(context(), track_rejection);
  JS::SetHostCleanupFinalizationRegistryCallback(context(), queue_registry_cleanup, nullptr);
  JS::InitDispatchToEventLoop(context(), dispatch_to_event_loop, &Runtime::current().state());
}

bool report_exceptions(const std::function<void()>& steps) {
  if (guarded(steps)) return true;
  const bool reported = guarded([] {
    const Exception exception = take_pending_exception();
    if (!exception.is_termination) current_host()->report_exception(exception);
  });
  if (!reported) JS_ClearPendingException(context());  // There is not even memory for the report.
  return false;
}

bool run_script(const std::function<void()>& steps) {
  Runtime::State& runtime = Runtime::current().state();
  if (!runtime.terminator->allows_script() || !current_host()->can_run_script()) return false;

  ++runtime.script_depth;
  const bool succeeded = report_exceptions(steps);
  if (--runtime.script_depth > 0) return succeeded;

  // A WeakRef's target stays alive until the script that read it, and its microtasks, have finished.
  if (!std::exchange(runtime.clears_kept_objects, true)) {
    microtasks().after_checkpoint([&runtime] {
      runtime.clears_kept_objects = false;
      JS::ClearKeptObjects(context());
    });
  }
  microtasks().checkpoint();
  return succeeded;
}

bool is_running_script() {
  return Runtime::current().state().script_depth > 0;
}

void queue_microtask(std::string_view kind, std::function<void()> steps) {
  add_microtask(as_microtask(kind, std::move(steps)));
}

void queue_next_await() {
  JS::JobQueueMayNotBeEmpty(context());
}

void queue_next_tick(std::function<void()> steps) {
  microtasks().add_tick(as_microtask("process.nextTick", std::move(steps)));
}

}  // namespace bulkhead::js
