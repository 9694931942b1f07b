// Lets a server keep its responses out of other origins' pages, and a page refuse those whose servers have
// not agreed to be there: https://fetch.spec.whatwg.org/#cross-origin-resource-policy-header.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

Status check_resource_policy(const FetchState& fetch);

}  // namespace bulkhead
