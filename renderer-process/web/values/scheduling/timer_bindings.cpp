// setTimeout and its relatives, as the web has them. Node's are NodeScope's.

#include "renderer-process/js/binder.h"
#include "renderer-process/js/dynamic_code.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/values/scheduling/bindings.h"

namespace bulkhead::web {
namespace {

using Timers = loop::Timers;

using TimerHandler = std::variant<js::Callback, std::string>;

Timers::Handle set_web_timer(GlobalScope& scope, Timers::Kind kind, const TimerHandler& handler, int delay,
                             const js::Rest& arguments) {
  const loop::SourceLine line = js::calling_line();
  Timers::Timer timer{.kind = kind, .set_by = line};
  if (const auto* function = std::get_if<js::Callback>(&handler)) {
    timer.callback = [&scope, callback = *function, arguments] {
      scope.run_callback("callback", [&] { callback.call(js::Value::of(&scope), arguments); });
    };
  } else {
    const js::RealmScope realm(scope);
    if (!js::may_compile(js::DynamicCode::script, js::Value::string(std::get<std::string>(handler))))
      return 0;
    // The text is a script of the page's own, so its errors are not muted like those of the caller's file.
    const std::string file = scope.is_muted(line.file) ? scope.environment().url.href() : line.file;
    const js::Source source{std::get<std::string>(handler), file, scope.base_url().href(), line.line};
    timer.callback = [&scope, source] { scope.run_classic_script(source); };
  }
  timer.delay = std::chrono::milliseconds(std::max(delay, 0));
  return scope.timers().set(std::move(timer));
}

auto web_timer_setter(Timers::Kind kind) {
  return [kind](GlobalScope& scope, const TimerHandler& handler, std::optional<int> delay,
                const js::Rest& arguments) {
    return set_web_timer(scope, kind, handler, delay.value_or(0), arguments);
  };
}

void clear_web_timer(GlobalScope& scope, std::optional<int> handle) {
  scope.timers().clear(handle.value_or(0));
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
              [](GlobalScope& scope, const TimerHandler& handler, const js::Rest& arguments) {
                return set_web_timer(scope, Timers::Kind::immediate, handler, 0, arguments);
              })
      .method("clearImmediate", clear_web_timer);
}

}  // namespace bulkhead::web
