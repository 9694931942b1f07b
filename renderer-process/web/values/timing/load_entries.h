// How long a resource, or the document itself, took to load: https://w3c.github.io/resource-timing/ and
// https://w3c.github.io/navigation-timing/. Whoever does the loading fills these in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ipc/messages/page.h"
#include "renderer-process/web/values/timing/performance_entry.h"

namespace bulkhead::web {

// Milliseconds since the time origin, or zero for what has not happened or may not be told.
struct FetchTimes {
  double redirect_start = 0;
  double redirect_end = 0;
  double fetch_start = 0;
  double lookup_start = 0;
  double lookup_end = 0;
  double connect_start = 0;
  double tls_start = 0;
  double connect_end = 0;
  double request_start = 0;
  double response_start = 0;
  double response_end = 0;
};

struct DocumentTimes {
  double unload_start = 0;  // Of the document before, if it had the same origin.
  double unload_end = 0;
  double loading = 0;
  double interactive = 0;
  double content_loaded_start = 0;
  double content_loaded_end = 0;
  double complete = 0;
  double load_start = 0;
  double load_end = 0;
};

struct TransferFacts {
  std::string protocol;
  std::uint16_t status = 0;
  std::uint8_t redirect_count = 0;
  std::uint64_t transfer_bytes = 0;
  std::uint64_t encoded_bytes = 0;
  std::uint64_t decoded_bytes = 0;
};

class ResourceEntry : public PerformanceEntry {
 public:
  BULKHEAD_INTERFACE("PerformanceResourceTiming", &PerformanceEntry::own_interface)

  ResourceEntry(std::string url, std::string initiator_type, double start_time)
      : PerformanceEntry("resource", std::move(url), start_time, 0), initiator(std::move(initiator_type)) {}

  // `offset` is how much later the time origin of `other` is.
  void copy_fetch_of(const ResourceEntry& other, double offset);

  std::string initiator;  // Such as "img" or "fetch".
  FetchTimes times{.fetch_start = start};
  TransferFacts facts;
};

class NavigationEntry final : public ResourceEntry {
 public:
  BULKHEAD_INTERFACE("PerformanceNavigationTiming", &ResourceEntry::own_interface)

  NavigationEntry(std::string url, msg::NavigationKind navigation_kind)
      : ResourceEntry(std::move(url), "navigation", 0), kind(navigation_kind) {
    type = "navigation";
  }

  // By its name in `performance.timing`. Nothing if it has not happened.
  std::optional<double> moment_named(std::string_view moment) const;

  const msg::NavigationKind kind;
  DocumentTimes document;
};

// Whether `performance.timing` has a member of this name.
bool is_load_moment(std::string_view name);

}  // namespace bulkhead::web
