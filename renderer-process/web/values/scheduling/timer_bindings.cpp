// setTimeout and its relatives, as the web has them. Node's are NodeScope's.

#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/values/scheduling/bindings.h"

namespace bulkhead::web {
namespace {

using Timers = loop::Timers;

Timers::Handle set_web_timer(GlobalScope& scope, Timers::Kind kind, const js::Value& handler,
                             const js::Value& delay, const js::Rest& arguments) {
  const loop::SourceLine line = js::calling_line();
  Timers::Timer timer{.kind = kind, .set_by = line};
  if (handler.is_callable()) {
    timer.callback = [&scope, handler, arguments] {
      scope.run_callback("callback", [&] { handler.call(js::Value::of(&scope), arguments); });
    };
  } else {
    const js::Source source{handler.to_string(), line.file, scope.base_url().href(), line.line};
    timer.callback = [&scope, source] { scope.run_classic_script(source); };
  }
  timer.delay = std::chrono::milliseconds(std::max(delay.to_int32(), 0));
  return scope.timers().set(std::move(timer));
}

auto web_timer_setter(Timers::Kind kind) {
  return [kind](GlobalScope& scope, const js::Value& handler, const js::Value& delay,
                const js::Rest& arguments) { return set_web_timer(scope, kind, handler, delay, arguments); };
}

void clear_web_timer(GlobalScope& scope, const js::Value& handle) {
  scope.timers().clear(handle.to_int32());
}

}  // namespace

void bind_timers() {
  js::Binder<GlobalScope>(0)
      .only_in(kWeb)
      .method("setTimeout", web_timer_setter(Timers::Kind::timeout))
      .method("setInterval", web_timer_setter(Timers::Kind::interval))
      .method("clearTimeout", clear_web_timer)
      .method("clearInterval", clear_web_timer)
      .only_in(kClassicLoop)
      .method("setImmediate",
              [](GlobalScope& scope, const js::Value& handler, const js::Rest& arguments) {
                return set_web_timer(scope, Timers::Kind::immediate, handler, {}, arguments);
              })
      .method("clearImmediate", clear_web_timer);
}

}  // namespace bulkhead::web
