#include "renderer-process/web/values/scheduling/performance.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>
#include <utility>

#include "renderer-process/js/binder.h"
#include "renderer-process/web/values/scheduling/bindings.h"

namespace bulkhead::web {

using Entries = std::vector<PerformanceEntry*>;

class PerformanceEntry final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("PerformanceEntry", nullptr)

  PerformanceEntry(std::string entry_type, std::string entry_name, double start_time, double length)
      : type(std::move(entry_type)), name(std::move(entry_name)), start(start_time), duration(length) {}

  std::string type;
  std::string name;
  double start;
  double duration;
};

namespace {

// The standard's size for the buffer of long tasks, which no script can clear.
constexpr std::size_t kMostLongTasksKept = 200;

void trace_entries(js::Tracer& tracer, const Entries& entries) {
  for (const PerformanceEntry* entry : entries) {
    tracer(entry);
  }
}

struct ObserveOptions {
  bool wants_earlier_entries = false;
  std::optional<std::vector<std::string>> types;
  std::optional<std::string> type;

  void declare(js::Members& members) {
    members({{"buffered", wants_earlier_entries}, {"entryTypes", types}, {"type", type}});
  }
};

class ObservedEntries final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("PerformanceObserverEntryList", nullptr)

  explicit ObservedEntries(Entries entries) : entries_(std::move(entries)) {}

  void trace(js::Tracer& tracer) const override { trace_entries(tracer, entries_); }
  const Entries& entries() const { return entries_; }

 private:
  Entries entries_;
};

}  // namespace

class PerformanceObserver final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("PerformanceObserver", nullptr)

  explicit PerformanceObserver(const js::Value& callback) : callback_(callback) {}

  void trace(js::Tracer& tracer) const override {
    tracer(callback_);
    trace_entries(tracer, undelivered_);
  }

  void observe(const ObserveOptions& options) {
    const auto& [wants_earlier, types, type] = options;
    if (types.has_value() == type.has_value()) throw js::type_error("give either 'entryTypes' or 'type'");
    if (types) types_ = {types->begin(), types->end()};
    if (type) types_.insert(*type);

    Performance& performance = Performance::of(GlobalScope::current());
    performance.add_observer(*this);
    for (PerformanceEntry* entry : performance.entries()) {
      if (wants_earlier && entry->type == type && offer(*entry)) performance.schedule_delivery();
    }
  }

  void disconnect() {
    Performance::of(GlobalScope::current()).remove_observer(*this);
    types_.clear();
    undelivered_.clear();
  }

  bool offer(PerformanceEntry& entry) {
    if (types_.contains(entry.type)) undelivered_.push_back(&entry);
    return types_.contains(entry.type);
  }

  js::Root<ObservedEntries> take_entries() {
    return js::make<ObservedEntries>(std::exchange(undelivered_, {}));
  }

  void deliver(GlobalScope& scope) {
    if (undelivered_.empty()) return;
    const js::Value self = js::Value::of(this);
    scope.run_callback("PerformanceObserver",
                       [&] { callback_.get().call(self, {take_entries().value(), self}); });
  }

 private:
  js::Traced callback_;
  std::set<std::string> types_;
  Entries undelivered_;
};

void Performance::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  trace_entries(tracer, entries_);
  for (const PerformanceObserver* observer : observers_) {
    tracer(observer);
  }
}

double Performance::time_origin() const {
  return std::round(to_milliseconds(scope().wall_time_origin().time_since_epoch()) * 10) / 10;
}

js::Root<PerformanceEntry> Performance::record(std::string type, std::string name, double start,
                                               double duration) {
  js::Root<PerformanceEntry> entry =
      js::make<PerformanceEntry>(std::move(type), std::move(name), start, duration);
  if (entry->type != "longtask" || ++long_tasks_kept_ <= kMostLongTasksKept) entries_.push_back(entry.get());
  for (PerformanceObserver* observer : observers_) {
    if (observer->offer(*entry)) schedule_delivery();
  }
  return entry;
}

void Performance::record_long_task(TimePoint start, Duration duration) {
  record("longtask", "self", scope().timestamp(start), std::ceil(to_milliseconds(duration)));
}

void Performance::clear(std::string_view type, const std::optional<std::string>& name) {
  std::erase_if(entries_, [&](const PerformanceEntry* entry) {
    return entry->type == type && (!name || entry->name == *name);
  });
}

void Performance::add_observer(PerformanceObserver& observer) {
  if (std::ranges::count(observers_, &observer) == 0) observers_.push_back(&observer);
}

void Performance::schedule_delivery() {
  if (std::exchange(delivery_is_due_, true)) return;
  scope().queue_task(loop::TaskSource::performance, "deliver performance entries", [this] {
    delivery_is_due_ = false;
    for (const auto& observer :
         std::vector<js::Root<PerformanceObserver>>(observers_.begin(), observers_.end())) {
      observer->deliver(scope());
    }
  });
}

namespace {

using MarkOrTime = std::variant<std::string, js::Finite>;

struct MarkOptions {
  std::optional<js::Finite> start_time;

  void declare(js::Members& members) { members({{"startTime", start_time}}); }
};

struct MeasureOptions {
  std::optional<MarkOrTime> start;
  std::optional<MarkOrTime> end;
  std::optional<js::Finite> duration;

  void declare(js::Members& members) { members({{"start", start}, {"end", end}, {"duration", duration}}); }
};

// https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
double time_of(const Performance& performance, const MarkOrTime& given) {
  if (const auto* time = std::get_if<js::Finite>(&given)) {
    if (*time < 0) throw js::type_error("the time is negative");
    return *time;
  }
  const auto& name = std::get<std::string>(given);
  for (const PerformanceEntry* entry : performance.entries() | std::views::reverse) {
    if (entry->type == "mark" && entry->name == name) return entry->start;
  }
  throw js::dom_exception("SyntaxError", "the mark '" + name + "' does not exist");
}

js::Root<PerformanceEntry> mark(Performance& performance, std::string name, const MarkOptions& options) {
  const double time = options.start_time ? time_of(performance, *options.start_time) : performance.now();
  return performance.record("mark", std::move(name), time, 0);
}

// https://w3c.github.io/user-timing/#measure-method
js::Root<PerformanceEntry> measure(Performance& performance, std::string name,
                                   const std::variant<std::string, MeasureOptions>& from,
                                   const std::optional<std::string>& end_mark) {
  const auto* given = std::get_if<MeasureOptions>(&from);
  MeasureOptions options = given != nullptr ? *given : MeasureOptions{.start = std::get<std::string>(from)};
  if (given != nullptr && (options.start || options.end || options.duration)) {
    if (end_mark) throw js::type_error("give either options or an end mark");
    if (options.duration && options.start.has_value() == options.end.has_value())
      throw js::type_error("a duration needs either a start or an end");
  }
  if (end_mark) options.end = *end_mark;

  double end = options.end ? time_of(performance, *options.end) : performance.now();
  double start = options.start ? time_of(performance, *options.start) : 0;
  if (options.duration && options.start) end = start + time_of(performance, *options.duration);
  if (options.duration && options.end) start = end - time_of(performance, *options.duration);
  return performance.record("measure", std::move(name), start, end - start);
}

// Only observers get to see long tasks.
template <typename List>
void bind_entry_queries(js::Binder<List>& binder) {
  using Filter = std::optional<std::string>;
  const auto find = [](const List& list, const Filter& name, const Filter& type) {
    Entries found;
    std::ranges::copy_if(list.entries(), std::back_inserter(found), [&](const PerformanceEntry* entry) {
      const bool is_hidden = std::is_same_v<List, Performance> && entry->type == "longtask";
      return !is_hidden && (!name || entry->name == *name) && (!type || entry->type == *type);
    });
    std::ranges::stable_sort(found, {}, &PerformanceEntry::start);
    return found;
  };
  binder.method("getEntries", [find](List& list) { return find(list, {}, {}); })
      .method("getEntriesByType",
              [find](List& list, const std::string& type) { return find(list, {}, type); })
      .method("getEntriesByName", [find](List& list, const std::string& name, const Filter& type) {
        return find(list, name, type);
      });
}

}  // namespace

void bind_performance() {
  constexpr js::Exposure kWithClock = kWeb | kNodeScript;
  using Name = std::optional<std::string>;
  js::Binder<Performance> performance(kWithClock);
  performance.method("now", &Performance::now)
      .getter("timeOrigin", &Performance::time_origin)
      .method("mark", mark)
      .method("measure", measure)
      .method("clearMarks", [](Performance& self, const Name& name) { self.clear("mark", name); })
      .method("clearMeasures", [](Performance& self, const Name& name) { self.clear("measure", name); });
  bind_entry_queries(performance);
  js::Binder<ObservedEntries> observed(kWithClock);
  bind_entry_queries(observed);

  js::Binder<PerformanceEntry>(kWithClock)
      .getter("entryType", [](PerformanceEntry& entry) { return entry.type; })
      .getter("name", [](PerformanceEntry& entry) { return entry.name; })
      .getter("startTime", [](PerformanceEntry& entry) { return entry.start; })
      .getter("duration", [](PerformanceEntry& entry) { return entry.duration; });
  js::Binder<PerformanceObserver>(kWithClock)
      .constructor([](const js::Callback& callback) { return js::make<PerformanceObserver>(callback); })
      .static_getter("supportedEntryTypes",
                     [] { return std::vector<std::string>{"longtask", "mark", "measure"}; })
      .method("observe", &PerformanceObserver::observe)
      .method("disconnect", &PerformanceObserver::disconnect)
      .method("takeRecords",
              [](PerformanceObserver& observer) { return js::to_js(observer.take_entries()->entries()); });
  js::Binder<GlobalScope>(0).only_in(kWithClock).replaceable("performance", Performance::of);
}

}  // namespace bulkhead::web
