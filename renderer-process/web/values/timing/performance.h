// A global's clock, and its timeline of marks, measures, loads and long tasks:
// https://w3c.github.io/performance-timeline/
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/values/timing/load_entries.h"
#include "renderer-process/web/values/timing/performance_observer.h"

namespace bulkhead::web {

class Performance final : public Supplement<Performance, GlobalScope, dom::EventTarget> {
 public:
  BULKHEAD_INTERFACE("Performance", &EventTarget::own_interface)
  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override;

  double now() const { return scope().timestamp(scope().agent().loop().now()); }
  double time_origin() const;

  // None of these runs script.
  void record(PerformanceEntry& entry);
  void record_long_task(TimePoint start, Duration duration);
  void record_resource(ResourceEntry& entry);
  void announce(PerformanceEntry& entry);  // To the observers alone.

  // A window's own load. Observers hear of it only when it is complete.
  void set_navigation(NavigationEntry& entry);
  NavigationEntry* navigation() const { return navigation_; }

  const PerformanceEntries& entries() const { return entries_; }
  void clear(std::string_view type, const std::optional<std::string>& name);
  void set_most_resources(std::uint32_t count) { most_resources_ = count; }

  void add_observer(PerformanceObserver& observer);
  void remove_observer(PerformanceObserver& observer) { std::erase(observers_, &observer); }
  void schedule_delivery();

 private:
  void report_full_buffer();

  PerformanceEntries entries_;
  NavigationEntry* navigation_ = nullptr;
  std::vector<PerformanceObserver*> observers_;
  std::size_t long_tasks_kept_ = 0;
  std::size_t resources_kept_ = 0;
  std::size_t most_resources_ = 250;      // The standard's default.
  PerformanceEntries waiting_resources_;  // Until the page has had its chance to make room.
  bool delivery_is_due_ = false;
};

}  // namespace bulkhead::web
