#include "renderer-process/web/values/events/abort_controller.h"

#include "renderer-process/web/scope/delay.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/values/events/bindings.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

using dom::AbortSignal;

js::Root<AbortSignal> already_aborted(const js::Value& reason) {
  js::Root<AbortSignal> signal = js::make<AbortSignal>();
  signal->abort(reason);
  return signal;
}

js::Root<AbortSignal> aborted_after(double milliseconds) {
  js::Root<AbortSignal> signal = js::make<AbortSignal>();
  GlobalScope::current().tasks().post(
      {.source = loop::TaskSource::timer,
       .name = "AbortSignal.timeout",
       .queued_by = js::calling_line(),
       .delay = checked_delay(milliseconds),
       .steps = [signal] { signal->abort(js::dom_exception("TimeoutError", "signal timed out").value); }});
  return signal;
}

js::Root<AbortSignal> aborted_with_any(const std::vector<js::Root<AbortSignal>>& sources) {
  js::Root<AbortSignal> signal = js::make<AbortSignal>();
  for (const js::Root<AbortSignal>& source : sources) {
    signal->follow(*source);
  }
  return signal;
}

}  // namespace

void bind_abort() {
  js::Binder<AbortController>(js::kEverywhere)
      .constructor([] { return js::make<AbortController>(*js::make<AbortSignal>()); })
      .getter("signal", &AbortController::signal)
      .method("abort", [](AbortController& controller, const js::Value& reason) {
        controller.signal().abort(reason);
      });

  js::Binder<AbortSignal>(js::kEverywhere)
      .getter("aborted", &AbortSignal::aborted)
      .getter("reason", &AbortSignal::reason)
      .method("throwIfAborted",
              [](AbortSignal& signal) {
                if (signal.aborted()) throw js::Exception{signal.reason()};
              })
      .static_method("abort", already_aborted)
      .static_method("any", aborted_with_any)
      .only_in(kWeb | kNodeScript)
      .static_method("timeout", aborted_after);
  bind_event_handlers(AbortSignal::own_interface, {"abort"});
}

}  // namespace bulkhead::web
