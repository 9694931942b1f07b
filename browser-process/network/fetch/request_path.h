// Everything that happens to a request, in order: https://fetch.spec.whatwg.org/#main-fetch. Fetch runs the
// steps once for the request's URL, and again for each redirect.
#pragma once

#include <span>

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

std::span<const Step> request_path();

}  // namespace bulkhead
