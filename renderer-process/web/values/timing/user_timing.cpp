// Marks and measures: https://w3c.github.io/user-timing/

#include <ranges>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/structured_clone.h"
#include "renderer-process/web/values/timing/bindings.h"
#include "renderer-process/web/values/timing/performance.h"

namespace bulkhead::web {
namespace {

js::Interface mark_interface{"PerformanceMark", &PerformanceEntry::own_interface};
js::Interface measure_interface{"PerformanceMeasure", &PerformanceEntry::own_interface};

class UserEntry final : public PerformanceEntry {
 public:
  using PerformanceEntry::PerformanceEntry;

  const js::Interface& interface() const override {
    return type == "mark" ? mark_interface : measure_interface;
  }
  void trace(js::Tracer& tracer) const override { tracer(detail); }

  js::Traced detail;
};

js::Root<UserEntry> make_user_entry(std::string_view type, std::string name, double start, double duration,
                                    const js::Value& detail) {
  js::Root<UserEntry> entry = js::make<UserEntry>(type, std::move(name), start, duration);
  entry->detail = detail.is_nullish() ? js::Value::null()
                                      : js::SerializedValue(detail, js::Reach::this_process).deserialize();
  return entry;
}

using MarkOrTime = std::variant<std::string, js::Finite>;

struct MarkOptions {
  js::Value detail;
  std::optional<js::Finite> start_time;

  void declare(js::Members& members) { members({{"detail", detail}, {"startTime", start_time}}); }
};

struct MeasureOptions {
  js::Value detail;
  std::optional<MarkOrTime> start;
  std::optional<MarkOrTime> end;
  std::optional<js::Finite> duration;

  void declare(js::Members& members) {
    members({{"detail", detail}, {"start", start}, {"end", end}, {"duration", duration}});
  }
};

// https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
double time_of(const Performance& performance, const MarkOrTime& given) {
  if (const auto* time = std::get_if<js::Finite>(&given)) {
    if (*time < 0) throw js::type_error("the time is negative");
    return *time;
  }
  const auto& name = std::get<std::string>(given);
  if (is_load_moment(name)) {
    if (performance.navigation() == nullptr) throw js::type_error("'" + name + "' exists only in a window");
    const std::optional<double> time = performance.navigation()->moment_named(name);
    if (!time) throw js::dom_exception("InvalidAccessError", "'" + name + "' has not happened, or is hidden");
    return *time;
  }
  for (const PerformanceEntry* entry : performance.entries() | std::views::reverse) {
    if (entry->type == "mark" && entry->name == name) return entry->start;
  }
  throw js::dom_exception("SyntaxError", "the mark '" + name + "' does not exist");
}

js::Root<UserEntry> make_mark(Performance& performance, std::string name, const MarkOptions& options) {
  if (performance.navigation() != nullptr && is_load_moment(name))
    throw js::dom_exception("SyntaxError", "'" + name + "' is a part of performance.timing");
  const double time = options.start_time ? time_of(performance, *options.start_time) : performance.now();
  return make_user_entry("mark", std::move(name), time, 0, options.detail);
}

js::Root<UserEntry> mark(Performance& performance, std::string name, const MarkOptions& options) {
  js::Root<UserEntry> entry = make_mark(performance, std::move(name), options);
  performance.record(*entry);
  return entry;
}

// https://w3c.github.io/user-timing/#measure-method
js::Root<UserEntry> measure(Performance& performance, std::string name,
                            const std::variant<std::string, MeasureOptions>& from,
                            const std::optional<std::string>& end_mark) {
  const auto* given = std::get_if<MeasureOptions>(&from);
  MeasureOptions options = given != nullptr ? *given : MeasureOptions{.start = std::get<std::string>(from)};
  if (given != nullptr &&
      (options.start || options.end || options.duration || !options.detail.is_undefined())) {
    if (end_mark) throw js::type_error("give either options or an end mark");
    if (!options.start && !options.end) throw js::type_error("the options need a start or an end");
    if (options.duration && options.start && options.end)
      throw js::type_error("a duration cannot have both a start and an end");
  }
  if (end_mark) options.end = *end_mark;

  double end = options.end ? time_of(performance, *options.end) : performance.now();
  double start = options.start ? time_of(performance, *options.start) : 0;
  if (options.duration && options.start) end = start + time_of(performance, *options.duration);
  if (options.duration && options.end) start = end - time_of(performance, *options.duration);
  js::Root<UserEntry> entry = make_user_entry("measure", std::move(name), start, end - start, options.detail);
  performance.record(*entry);
  return entry;
}

}  // namespace

void bind_user_timing() {
  using Name = std::optional<std::string>;
  js::Binder<Performance>(kWithClock)
      .method("mark", mark)
      .method("measure", measure)
      .method("clearMarks", [](Performance& self, const Name& name) { self.clear("mark", name); })
      .method("clearMeasures", [](Performance& self, const Name& name) { self.clear("measure", name); });
  js::Binder<UserEntry>(mark_interface, kWithClock)
      .constructor([](std::string name, const MarkOptions& options) {
        return make_mark(Performance::of(GlobalScope::current()), std::move(name), options);
      });
  for (js::Interface* interface : {&mark_interface, &measure_interface}) {
    js::Binder<UserEntry>(*interface, kWithClock).getter("detail", [](UserEntry& entry) {
      return entry.detail.get();
    });
  }
}

}  // namespace bulkhead::web
