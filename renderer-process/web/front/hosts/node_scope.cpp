#include "renderer-process/web/front/hosts/node_scope.h"

#include "renderer-process/js/binder.h"
#include "renderer-process/web/front/hosts/bindings.h"
#include "renderer-process/web/page/loading/script_file.h"
#include "renderer-process/web/scope/delay.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

using TimerKind = loop::Timers::Kind;

js::Interface process_namespace{"process", nullptr};

// What Node's setTimeout, setInterval and setImmediate return: https://nodejs.org/api/timers.html
class Timeout final : public ScopedCell<> {
 public:
  BULKHEAD_INTERFACE("Timeout", nullptr)

  Timeout(GlobalScope& scope, TimerKind kind, Duration delay, const js::Value& callback,
          const js::Value& arguments)
      : ScopedCell(scope), kind_(kind), delay_(delay), callback_(callback), arguments_(arguments) {}

  void trace(js::Tracer& tracer) const override {
    ScopedCell::trace(tracer);
    tracer(callback_);
    tracer(arguments_);
  }

  loop::Timers::Handle handle() const { return handle_; }
  bool has_ref() const { return has_ref_; }

  Timeout& restart() {
    if (is_cleared_) return *this;
    scope().timers().clear(handle_);
    handle_ =
        scope().timers().set({kind_, delay_, js::calling_line(), [self = js::Root(*this)] { self->run(); }});
    return set_ref(has_ref_);
  }

  Timeout& set_ref(bool has_ref) {
    has_ref_ = has_ref;
    scope().timers().set_keeps_page_busy(handle_, has_ref);
    return *this;
  }

  Timeout& clear() {
    is_cleared_ = true;
    scope().timers().clear(handle_);
    return *this;
  }

 private:
  void run() {
    scope().run_callback("callback",
                         [&] { callback_.get().call(js::Value::of(this), arguments_.get().iterate()); });
  }

  TimerKind kind_;
  Duration delay_;
  js::Traced callback_;
  js::Traced arguments_;
  loop::Timers::Handle handle_ = 0;
  bool has_ref_ = true;
  bool is_cleared_ = false;
};

Timeout& set_node_timer(GlobalScope& scope, TimerKind kind, const js::Value& callback, double delay,
                        const js::Rest& arguments) {
  const Duration usable_delay = checked_delay(delay >= 0 && delay <= kLongestDelayMs ? delay : 0);
  return js::make<Timeout>(scope, kind, usable_delay, callback, js::Value::array(arguments))->restart();
}

auto node_timer_setter(TimerKind kind) {
  return [kind](NodeScope& scope, const js::Callback& callback, const js::Value& delay,
                const js::Rest& arguments) {
    return &set_node_timer(scope, kind, callback, delay.to_number(), arguments);
  };
}

void clear_node_timer(NodeScope& scope, const js::Value& timer) {
  if (auto* timeout = js::as<Timeout>(timer.cell())) {
    timeout->clear();
  } else if (!timer.is_object()) {
    scope.timers().clear(timer.to_int32());
  }
}

}  // namespace

void NodeScope::start(const msg::DocumentContent& /*content*/) {
  run_script_file(*this, [this](std::optional<Error> error) {
    agent().loop().finish_starting_up();
    announce_load(std::move(error));
  });
}

void NodeScope::report_unhandled(msg::ProblemKind /*kind*/, const js::ErrorReport& report) {
  FrameScope::report_unhandled(msg::ProblemKind::uncaught_exception, report);
  has_failed_ = true;
  cancel_all_work();
}

void bind_node_scope() {
  js::Binder<Timeout>(0)
      .method("ref", [](Timeout& timeout) { return &timeout.set_ref(true); })
      .method("unref", [](Timeout& timeout) { return &timeout.set_ref(false); })
      .method("hasRef", &Timeout::has_ref)
      .method("refresh", &Timeout::restart)
      .method("close", &Timeout::clear)
      .method("valueOf", &Timeout::handle);

  js::Binder<NodeScope>(0)
      .replaceable("global", [](NodeScope& scope) { return &scope; })
      .method("setTimeout", node_timer_setter(TimerKind::timeout))
      .method("setInterval", node_timer_setter(TimerKind::interval))
      .method("setImmediate",
              [](NodeScope& scope, const js::Callback& callback, const js::Rest& arguments) {
                return &set_node_timer(scope, TimerKind::immediate, callback, 0, arguments);
              })
      .method("clearTimeout", clear_node_timer)
      .method("clearInterval", clear_node_timer)
      .method("clearImmediate", clear_node_timer);

  js::Binder<NodeScope>(process_namespace, kNodeScript)
      .kind(js::Interface::Kind::name_space)
      .static_method("nextTick", [](const js::Callback& callback, const js::Rest& arguments) {
        js::queue_next_tick([callback, arguments] { callback.call({}, arguments); });
      });
}

}  // namespace bulkhead::web
