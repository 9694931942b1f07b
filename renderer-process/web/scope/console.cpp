// https://console.spec.whatwg.org/

#include <fmt/format.h>

#include <map>

#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/bindings.h"
#include "renderer-process/web/scope/inspect.h"
#include "renderer-process/web/scope/scope_inspector.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

using Level = msg::ConsoleLevel;
using Label = std::optional<std::string>;

std::string substitute(char specifier, const js::Value& value) {
  if (specifier == 'c') return "";  // Styling.
  if (specifier == 's' || specifier == 'o' || specifier == 'O') return inspect(value);
  if (value.is_symbol()) return "NaN";
  return js::current_global().invoke(specifier == 'f' ? "parseFloat" : "parseInt", {value}).to_string();
}

// https://console.spec.whatwg.org/#formatter
std::string format_arguments(std::span<const js::Value> arguments) {
  if (arguments.empty()) return "";
  std::string text = inspect(arguments[0]);
  std::size_t next = 1;
  for (std::size_t at = 0; arguments.size() > 1 && arguments[0].is_string() && at + 1 < text.size(); ++at) {
    if (text[at] != '%') continue;
    if (text[at + 1] == '%') {
      text.erase(at, 1);
    } else if (next < arguments.size() &&
               std::string_view("sdifoOc").find(text[at + 1]) != std::string_view::npos) {
      const std::string replacement = substitute(text[at + 1], arguments[next++]);
      text.replace(at, 2, replacement);
      at += replacement.size() - 1;
    }
  }
  for (; next < arguments.size(); ++next) {
    text += ' ' + inspect(arguments[next]);
  }
  return text;
}

// The namespace's state. Scripts never see this cell.
class Console final : public Supplement<Console> {
 public:
  BULKHEAD_INTERFACE("ConsoleState", nullptr)
  using Supplement::Supplement;

  static Console& current() { return Console::of(GlobalScope::current()); }

  // `type` and `arguments` are for DevTools. With no arguments, it gets the text.
  void print(Level level, std::string_view type, const std::string& text, const js::Rest& arguments = {}) {
    ScopeInspector* inspector = scope().inspector();
    if (inspector != nullptr) {
      inspector->on_console_call(type, arguments.empty() ? js::Rest{{js::Value::string(text)}} : arguments);
    }
    scope().print(level, std::string(group_depth_ * 2, ' ') + text, inspector != nullptr);
  }

  void start_group(const js::Rest& label) {
    if (!label.empty()) print(Level::log, "startGroup", format_arguments(label), label);
    ++group_depth_;
  }

  void end_group() { group_depth_ -= group_depth_ > 0 ? 1 : 0; }

  void count(const std::string& label) {
    print(Level::info, "count", fmt::format("{}: {}", label, ++counts_[label]));
  }
  void reset_count(const std::string& label) { counts_.erase(label); }

  void start_timer(const std::string& label) { timers_.emplace(label, SteadyClock().now()); }

  void print_timer(const std::string& label, bool end_it) {
    const auto timer = timers_.find(label);
    if (timer == timers_.end())
      return print(Level::warn, "warning", fmt::format("Timer '{}' does not exist", label));
    print(Level::info, end_it ? "timeEnd" : "log",
          fmt::format("{}: {:.3f} ms", label, to_milliseconds(SteadyClock().now() - timer->second)));
    if (end_it) timers_.erase(timer);
  }

 private:
  std::size_t group_depth_ = 0;
  std::map<std::string, int> counts_;
  std::map<std::string, TimePoint> timers_;
};

js::Interface console_namespace{"console", nullptr};

auto printer(Level level, const std::string& type) {
  return [level, type](const js::Rest& arguments) {
    Console::current().print(level, type, format_arguments(arguments), arguments);
  };
}

void print_if_false(const js::Value& condition, const js::Rest& arguments) {
  if (condition.to_boolean()) return;
  const std::string text = "Assertion failed" + (arguments.empty() ? "" : ": " + format_arguments(arguments));
  Console::current().print(Level::error, "assert", text, arguments);
}

void print_trace(const js::Rest& arguments) {
  const std::string text =
      fmt::format("Trace at {}: {}", describe(js::calling_line()), format_arguments(arguments));
  Console::current().print(Level::warn, "trace", text, arguments);
}

}  // namespace

void bind_console() {
  js::Binder<Console> console(console_namespace, js::kEverywhere);
  console.kind(js::Interface::Kind::name_space);
  for (const auto& [name, level] : enum_values_by_name<Level>()) {
    console.static_method(name, printer(level, level == Level::warn ? "warning" : name));
  }
  const auto start_group = [](const js::Rest& label) { Console::current().start_group(label); };
  console.static_method("dir", printer(Level::log, "dir"))
      .static_method("table", printer(Level::log, "table"))
      .static_method("assert", print_if_false)
      .static_method("trace", print_trace)
      .static_method("group", start_group)
      .static_method("groupCollapsed", start_group)
      .static_method("groupEnd", [] { Console::current().end_group(); })
      .static_method("count", [](const Label& label) { Console::current().count(label.value_or("default")); })
      .static_method("countReset",
                     [](const Label& label) { Console::current().reset_count(label.value_or("default")); })
      .static_method("time",
                     [](const Label& label) { Console::current().start_timer(label.value_or("default")); })
      .static_method(
          "timeLog",
          [](const Label& label) { Console::current().print_timer(label.value_or("default"), false); })
      .static_method("timeEnd", [](const Label& label) {
        Console::current().print_timer(label.value_or("default"), true);
      });
}

}  // namespace bulkhead::web
