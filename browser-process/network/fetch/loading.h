// The steps of the request path that get a response: from the URL itself, a file, the cache or a server.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// Answers any URL that is not http: or https:, or refuses it.
Result<Flow> load_local_url(FetchState& fetch);

// Asks the server first about a cross-origin request that a form could not have made.
Result<Flow> send_preflight(FetchState& fetch);

Result<Flow> answer_from_cache(FetchState& fetch);
Result<Flow> send_to_server(FetchState& fetch);
// Records the server's response, or swaps a "not modified" for what is stored.
void update_cache(FetchState& fetch);

}  // namespace bulkhead
