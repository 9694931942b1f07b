// The method and headers of a request: what a page may ask for, and what the browser adds.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// Whether a page may ask for this. It is what keeps a line break in a header off the wire.
Status check_page_request(const FetchState& fetch);

// The page's own headers, the browser's defaults and DevTools' overrides. None depends on cookies or CORS.
Headers basic_request_headers(const FetchState& fetch);

// Sets Hop::http_request, all but its cookies.
void build_http_request(FetchState& fetch);

// The OPTIONS request that asks whether that one may be sent.
HttpRequest preflight_request(const FetchState& fetch);

RequestPriority priority_of(const msg::Request& request);

}  // namespace bulkhead
