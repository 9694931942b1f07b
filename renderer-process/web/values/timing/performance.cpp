#include "renderer-process/web/values/timing/performance.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "renderer-process/web/values/events/event_kinds.h"
#include "renderer-process/web/values/timing/bindings.h"

namespace bulkhead::web {
namespace {

// The standard's size for the buffer of long tasks, which no script can clear.
constexpr std::size_t kMostLongTasksKept = 200;

// Only observers get to see long tasks.
PerformanceEntries listed_entries(js::Cell& performance) {
  PerformanceEntries entries = static_cast<Performance&>(performance).entries();
  std::erase_if(entries, [](const PerformanceEntry* entry) { return entry->type == "longtask"; });
  return entries;
}

}  // namespace

void Performance::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  std::ranges::for_each(entries_, tracer);
  std::ranges::for_each(waiting_resources_, tracer);
  std::ranges::for_each(observers_, tracer);
}

double Performance::time_origin() const {
  return std::round(to_milliseconds(scope().wall_time_origin().time_since_epoch()) * 10) / 10;
}

void Performance::record(PerformanceEntry& entry) {
  entries_.push_back(&entry);
  announce(entry);
}

void Performance::announce(PerformanceEntry& entry) {
  for (PerformanceObserver* observer : observers_) {
    if (observer->offer(entry)) schedule_delivery();
  }
}

void Performance::record_long_task(TimePoint start, Duration duration) {
  const js::Root<PerformanceEntry> entry = js::make<PerformanceEntry>(
      "longtask", "self", scope().timestamp(start), std::ceil(to_milliseconds(duration)));
  ++long_tasks_kept_ <= kMostLongTasksKept ? record(*entry) : announce(*entry);
}

void Performance::set_navigation(NavigationEntry& entry) {
  entries_.push_back(navigation_ = &entry);
}

// https://w3c.github.io/resource-timing/#dfn-add-a-performanceresourcetiming-entry
void Performance::record_resource(ResourceEntry& entry) {
  announce(entry);
  if (waiting_resources_.empty() && resources_kept_ < most_resources_) {
    ++resources_kept_;
    return entries_.push_back(&entry);
  }
  if (waiting_resources_.empty())
    scope().queue_task(loop::TaskSource::performance, "the resource timing buffer is full",
                       [this] { report_full_buffer(); });
  waiting_resources_.push_back(&entry);
}

// What still finds no room, once listeners have stopped making any, is dropped.
void Performance::report_full_buffer() {
  while (!waiting_resources_.empty()) {
    const std::size_t waiting_before = waiting_resources_.size();
    if (resources_kept_ >= most_resources_) fire("resourcetimingbufferfull");
    const auto room =
        static_cast<std::ptrdiff_t>(most_resources_ - std::min(most_resources_, resources_kept_));
    const auto end = waiting_resources_.begin() + std::min(room, std::ssize(waiting_resources_));
    resources_kept_ += end - waiting_resources_.begin();
    entries_.insert(entries_.end(), waiting_resources_.begin(), end);
    waiting_resources_.erase(waiting_resources_.begin(), end);
    if (waiting_resources_.size() >= waiting_before) waiting_resources_.clear();
  }
}

void Performance::clear(std::string_view type, const std::optional<std::string>& name) {
  std::erase_if(entries_, [&](const PerformanceEntry* entry) {
    return entry->type == type && (!name || entry->name == *name);
  });
  if (type == "resource") resources_kept_ = 0;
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
      observer->deliver();
    }
  });
}

void bind_performance() {
  js::Binder<Performance>(kWithClock)
      .method("now", &Performance::now)
      .getter("timeOrigin", &Performance::time_origin)
      .method("clearResourceTimings", [](Performance& self) { self.clear("resource", {}); })
      .method("setResourceTimingBufferSize", &Performance::set_most_resources);
  bind_event_handlers(Performance::own_interface, {"resourcetimingbufferfull"});
  bind_entry_queries(Performance::own_interface, listed_entries);
  bind_default_to_json(Performance::own_interface);

  js::Binder<PerformanceEntry>(kWithClock)
      .getter("name", [](PerformanceEntry& entry) { return entry.name; })
      .getter("entryType", [](PerformanceEntry& entry) { return entry.type; })
      .getter("startTime", [](PerformanceEntry& entry) { return entry.start; })
      .getter("duration", [](PerformanceEntry& entry) { return entry.duration; });
  bind_default_to_json(PerformanceEntry::own_interface);
  js::Binder<GlobalScope>(0).only_in(kWithClock).replaceable("performance", Performance::of);
}

}  // namespace bulkhead::web
