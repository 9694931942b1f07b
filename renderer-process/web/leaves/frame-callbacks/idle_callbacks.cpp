// requestIdleCallback: https://w3c.github.io/requestidlecallback/

#include <map>

#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/frame-callbacks/bindings.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

class IdleDeadline final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("IdleDeadline", nullptr)

  explicit IdleDeadline(std::optional<TimePoint> deadline) : deadline_(deadline) {}

  bool did_time_out() const { return !deadline_; }

  double time_remaining() const {
    return deadline_ ? std::max(to_milliseconds(*deadline_ - SteadyClock().now()), 0.0) : 0;
  }

 private:
  std::optional<TimePoint> deadline_;
};

struct IdleRequestOptions {
  std::uint32_t timeout_ms = 0;

  void declare(js::Members& members) { members({{"timeout", timeout_ms}}); }
};

class IdleCallbacks final : public Supplement<IdleCallbacks, Window> {
 public:
  BULKHEAD_INTERFACE("IdleCallbacks", nullptr)
  using Supplement::Supplement;

  // A callback with a time-out has two tasks, and whichever runs first cancels the other.
  std::uint32_t request(const js::Callback& callback, const IdleRequestOptions& options) {
    const Duration timeout = std::chrono::milliseconds(options.timeout_ms);
    const std::uint32_t handle = ++last_handle_;
    Tasks& tasks = pending_[handle];
    tasks.when_idle = scope().tasks().post(
        {.source = loop::TaskSource::idle,
         .name = "requestIdleCallback",
         .queued_by = js::calling_line(),
         .priority = loop::Priority::background,
         .steps = [=, this] { run(handle, callback, scope().agent().loop().idle_deadline()); }});
    if (timeout == Duration::zero()) return handle;
    tasks.when_timed_out =
        scope().tasks().post({.source = loop::TaskSource::idle,
                              .name = "requestIdleCallback's time-out",
                              .queued_by = js::calling_line(),
                              .delay = timeout,
                              .steps = [=, this] { run(handle, callback, std::nullopt); }});
    return handle;
  }

  void cancel(std::uint32_t handle) {
    if (const auto tasks = pending_.extract(handle)) {
      scope().tasks().cancel(tasks.mapped().when_idle);
      scope().tasks().cancel(tasks.mapped().when_timed_out);
    }
  }

 private:
  struct Tasks {
    loop::TaskId when_idle;
    loop::TaskId when_timed_out;
  };

  void run(std::uint32_t handle, const js::Value& callback, std::optional<TimePoint> deadline) {
    cancel(handle);
    scope().run_callback("callback", [&] { callback.call({}, {js::make<IdleDeadline>(deadline).value()}); });
  }

  std::map<std::uint32_t, Tasks> pending_;
  std::uint32_t last_handle_ = 0;
};

}  // namespace

void bind_idle_callbacks() {
  js::Binder<IdleDeadline>(kWindow)
      .getter("didTimeout", &IdleDeadline::did_time_out)
      .method("timeRemaining", &IdleDeadline::time_remaining);
  js::Binder<Window>(kWindow)
      .method("requestIdleCallback",
              [](Window& window, const js::Callback& callback, const IdleRequestOptions& options) {
                return IdleCallbacks::of(window).request(callback, options);
              })
      .method("cancelIdleCallback",
              [](Window& window, std::uint32_t handle) { IdleCallbacks::of(window).cancel(handle); });
}

}  // namespace bulkhead::web
