// Turns the parts of a response into an entry on its global's timeline. The browser has already left out what
// another origin does not allow to be told: https://w3c.github.io/resource-timing/#sec-cross-origin-resources
#pragma once

#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/services/network/network_client.h"
#include "renderer-process/web/services/network/resource_request.h"
#include "renderer-process/web/values/timing/load_entries.h"

namespace bulkhead::web {

class FetchTimer {
 public:
  // Call it with each part, as it arrives. It runs no script.
  void note(const GlobalScope& scope, const ResponsePart& part, ResourceEntry& entry);

 private:
  bool may_tell_sizes_ = false;
  bool may_tell_transfer_ = false;
  bool came_from_cache_ = false;
  bool was_revalidated_ = false;
};

// Records the request's entry just before `on_part` hears of its end.
NetworkClient::PartHandler with_resource_timing(GlobalScope& scope, const ResourceRequest& request,
                                                NetworkClient::PartHandler on_part);

}  // namespace bulkhead::web
