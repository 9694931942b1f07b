// Lets a server erase what the browser keeps for it, as when a user logs out:
// https://w3c.github.io/webappsec-clear-site-data/.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// The response waits until the data has gone. What is kept for the server under other top-level sites stays.
Result<Flow> clear_site_data(FetchState& fetch);

}  // namespace bulkhead
