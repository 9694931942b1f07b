// A global's clock and its timeline of marks, measures and long tasks:
// https://w3c.github.io/performance-timeline/
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {

class PerformanceEntry;
class PerformanceObserver;

class Performance final : public Supplement<Performance> {
 public:
  BULKHEAD_INTERFACE("Performance", nullptr)
  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override;

  double now() const { return scope().timestamp(scope().agent().loop().now()); }
  double time_origin() const;

  js::Root<PerformanceEntry> record(std::string type, std::string name, double start, double duration);
  void record_long_task(TimePoint start, Duration duration);
  void clear(std::string_view type, const std::optional<std::string>& name);
  const std::vector<PerformanceEntry*>& entries() const { return entries_; }

  void add_observer(PerformanceObserver& observer);
  void remove_observer(PerformanceObserver& observer) { std::erase(observers_, &observer); }
  void schedule_delivery();

 private:
  std::vector<PerformanceEntry*> entries_;
  std::vector<PerformanceObserver*> observers_;
  std::size_t long_tasks_kept_ = 0;
  bool delivery_is_due_ = false;
};

}  // namespace bulkhead::web
