// Something that happened, on a global's timeline:
// https://w3c.github.io/performance-timeline/#dom-performanceentry
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/js/cell.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {

inline constexpr js::Exposure kWithClock = kWeb | kNodeScript;

class PerformanceEntry : public js::Cell {
 public:
  BULKHEAD_INTERFACE("PerformanceEntry", nullptr)

  // `entry_type` must be a literal. Times are milliseconds since the global's time origin.
  PerformanceEntry(std::string_view entry_type, std::string entry_name, double start_time, double length)
      : type(entry_type), name(std::move(entry_name)), start(start_time), duration(length) {}

  std::string_view type;
  std::string name;
  double start;
  double duration;
};

using PerformanceEntries = std::vector<PerformanceEntry*>;

// Those that match, earliest first.
PerformanceEntries filter_entries(PerformanceEntries entries, const std::optional<std::string>& name,
                                  const std::optional<std::string>& type);

// Adds `getEntries` and its two relatives. `entries_of` is given the interface's object.
void bind_entry_queries(js::Interface& interface, PerformanceEntries (*entries_of)(js::Cell&));

// Adds a `toJSON` that copies every attribute: https://webidl.spec.whatwg.org/#js-default-tojson
void bind_default_to_json(js::Interface& interface);

}  // namespace bulkhead::web
