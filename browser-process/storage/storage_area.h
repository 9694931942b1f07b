// One origin's localStorage, or its sessionStorage in one tab. It belongs to the storage thread.
#pragma once

#include <compare>
#include <optional>
#include <set>

#include "common/url/site.h"
#include "ipc/messages/storage.h"

namespace bulkhead {

class StorageHost;

// As in Chromium, a frame inside another site's page has separate storage for each such site.
struct StorageKey {
  Origin origin;
  std::optional<Site> embedder;  // The top-level site, if any ancestor is of another site than the origin.

  auto operator<=>(const StorageKey&) const = default;
};

struct StorageArea {
  msg::AreaId id;
  StorageItems items;
  std::optional<StorageKey> saved_as;  // None if it is only in memory.
  std::set<StorageHost*> hosts;        // Those whose renderers have it open.
};

}  // namespace bulkhead
