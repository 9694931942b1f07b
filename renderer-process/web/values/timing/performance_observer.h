// Hears of new entries on a timeline: https://w3c.github.io/performance-timeline/#dom-performanceobserver
#pragma once

#include <set>
#include <string>

#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/values/timing/performance_entry.h"

namespace bulkhead::web {

class PerformanceObserver final : public ScopedCell<> {
 public:
  BULKHEAD_INTERFACE("PerformanceObserver", nullptr)

  struct Options;

  PerformanceObserver(GlobalScope& scope, const js::Value& callback)
      : ScopedCell(scope), callback_(callback) {}

  void trace(js::Tracer& tracer) const override;

  void observe(const Options& options);
  void disconnect();
  js::Value take_records();

  bool offer(PerformanceEntry& entry);  // Whether it wants the entry.
  void deliver();

 private:
  js::Traced callback_;
  std::set<std::string, std::less<>> types_;
  std::optional<bool> takes_types_singly_;  // It must keep to the form of its first call.
  PerformanceEntries undelivered_;
};

}  // namespace bulkhead::web
