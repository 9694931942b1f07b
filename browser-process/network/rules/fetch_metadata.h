// The Sec-Fetch-* headers, which tell a server who wants a response and for what:
// https://w3c.github.io/webappsec-fetch-metadata/.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// Only a trustworthy URL is told.
void add_fetch_metadata(const FetchState& fetch, Headers& headers);

}  // namespace bulkhead
