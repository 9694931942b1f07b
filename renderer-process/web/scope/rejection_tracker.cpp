#include "renderer-process/web/scope/rejection_tracker.h"

#include <utility>

#include "renderer-process/web/scope/browser_events.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/scope/scope_inspector.h"

namespace bulkhead::web {

void RejectionTracker::rejected(const js::Promise& promise) {
  if (since_last_checkpoint_.empty()) {
    scope_.agent().loop().microtasks().after_checkpoint(
        [this, keep = js::Root(scope_)] { queue_notification(); });
  }
  since_last_checkpoint_.push_back(promise);
}

// A promise has until the end of the microtasks to get a handler, and then until this task runs.
void RejectionTracker::queue_notification() {
  std::vector<js::Promise> promises = std::exchange(since_last_checkpoint_, {});
  std::erase_if(promises, [](const js::Promise& promise) { return promise.is_handled(); });
  if (promises.empty()) return;
  scope_.tasks().post({.name = "report unhandled rejections",
                       .priority = scope_.rejection_report_priority(),
                       .steps = [this, promises = std::move(promises)] {
                         for (const js::Promise& promise : promises) {
                           notify(promise);
                         }
                       }});
}

void RejectionTracker::notify(const js::Promise& promise) {
  if (promise.is_handled()) return;
  if (fire("unhandledrejection", true, promise)) {
    const js::ErrorReport report = js::describe({promise.result()});
    if (ScopeInspector* inspector = scope_.inspector())
      inspector->on_unhandled(promise.result(), report, true);
    scope_.report_unhandled(msg::ProblemKind::unhandled_rejection, report);
  }
  if (!promise.is_handled()) reported_.add(promise.value());
}

void RejectionTracker::handled(const js::Promise& promise) {
  if (!reported_.remove(promise.value())) return;
  scope_.queue_task(loop::TaskSource::dom_manipulation, "report a late handler",
                    [this, promise] { fire("rejectionhandled", false, promise); });
}

bool RejectionTracker::fire(const char* type, bool cancelable, const js::Promise& promise) {
  return scope_.fire(*make_event(promise_rejection_event_interface, type,
                                 {{"promise", promise.value()}, {"reason", promise.result()}},
                                 {.cancelable = cancelable}));
}

}  // namespace bulkhead::web
