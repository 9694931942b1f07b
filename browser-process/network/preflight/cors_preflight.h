// The question that goes ahead of a cross-origin request that a form could not have made:
// https://fetch.spec.whatwg.org/#cors-preflight-fetch. Any thread.
#pragma once

#include "browser-process/network/http/response.h"

namespace bulkhead {

bool needs_preflight(const msg::Request& request);

// Those that say what is being asked for.
Headers preflight_headers(const msg::Request& request);

Status check_preflight(const msg::Request& request, const ResponseHead& answer);

}  // namespace bulkhead
