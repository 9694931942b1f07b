#include "renderer-process/web/values/timing/performance_observer.h"

#include <algorithm>
#include <utility>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/values/timing/bindings.h"
#include "renderer-process/web/values/timing/performance.h"

namespace bulkhead::web {

struct PerformanceObserver::Options {
  bool wants_earlier_entries = false;
  std::optional<std::vector<std::string>> types;
  std::optional<std::string> type;

  void declare(js::Members& members) {
    members({{"buffered", wants_earlier_entries}, {"entryTypes", types}, {"type", type}});
  }
};

namespace {

class ObservedEntries final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("PerformanceObserverEntryList", nullptr)

  explicit ObservedEntries(PerformanceEntries observed) : entries(std::move(observed)) {}

  void trace(js::Tracer& tracer) const override { std::ranges::for_each(entries, tracer); }

  const PerformanceEntries entries;
};

// Scripts get the same list each time.
class SupportedEntryTypes final : public Supplement<SupportedEntryTypes> {
 public:
  BULKHEAD_INTERFACE("SupportedEntryTypes", nullptr)
  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override {
    Supplement::trace(tracer);
    tracer(list_);
  }

  js::Value list() {
    if (list_.get().is_object()) return list_.get();
    const bool is_window = Performance::of(scope()).navigation() != nullptr;
    list_ =
        js::frozen(js::to_js(is_window ? std::vector{"longtask", "mark", "measure", "navigation", "resource"}
                                       : std::vector{"mark", "measure", "resource"}));
    return list_.get();
  }

 private:
  js::Traced list_;
};

}  // namespace

void PerformanceObserver::trace(js::Tracer& tracer) const {
  ScopedCell::trace(tracer);
  tracer(callback_);
  std::ranges::for_each(undelivered_, tracer);
}

void PerformanceObserver::observe(const Options& options) {
  const auto& [wants_earlier, types, type] = options;
  if (types.has_value() == type.has_value()) throw js::type_error("give either 'entryTypes' or 'type'");
  if (takes_types_singly_.value_or(type.has_value()) != type.has_value())
    throw js::dom_exception("InvalidModificationError", "an observer cannot mix 'entryTypes' and 'type'");
  takes_types_singly_ = type.has_value();
  if (types && !types->empty()) types_ = {types->begin(), types->end()};
  if (type) types_.insert(*type);

  Performance& performance = Performance::of(scope());
  performance.add_observer(*this);
  for (PerformanceEntry* entry : performance.entries()) {
    if (wants_earlier && entry->type == type && offer(*entry)) performance.schedule_delivery();
  }
}

void PerformanceObserver::disconnect() {
  Performance::of(scope()).remove_observer(*this);
  types_.clear();
  takes_types_singly_.reset();
  undelivered_.clear();
}

js::Value PerformanceObserver::take_records() {
  js::Value records = js::to_js(undelivered_);
  undelivered_.clear();
  return records;
}

bool PerformanceObserver::offer(PerformanceEntry& entry) {
  if (types_.contains(entry.type)) undelivered_.push_back(&entry);
  return types_.contains(entry.type);
}

void PerformanceObserver::deliver() {
  if (undelivered_.empty()) return;
  const js::Root<ObservedEntries> entries = js::make<ObservedEntries>(std::exchange(undelivered_, {}));
  const js::Value self = js::Value::of(this);
  scope().run_callback("PerformanceObserver", [&] { callback_.get().call(self, {entries.value(), self}); });
}

void bind_performance_observer() {
  bind_entry_queries(ObservedEntries::own_interface,
                     [](js::Cell& list) { return static_cast<ObservedEntries&>(list).entries; });
  js::Binder<PerformanceObserver>(kWithClock)
      .constructor([](const js::Callback& callback) {
        return js::make<PerformanceObserver>(GlobalScope::current(), callback);
      })
      .static_getter("supportedEntryTypes",
                     [] { return SupportedEntryTypes::of(GlobalScope::current()).list(); })
      .method("observe", &PerformanceObserver::observe)
      .method("disconnect", &PerformanceObserver::disconnect)
      .method("takeRecords", &PerformanceObserver::take_records);
}

}  // namespace bulkhead::web
