// The headers of a request that do not depend on cookies or CORS. Any thread.
#pragma once

#include "browser-process/network/http/response.h"

namespace bulkhead {

// Whether a page may ask for this. It is what keeps a line break in a header off the wire.
Status check_page_request(const msg::Request& request);

// The page's own, and then the browser's.
Headers basic_request_headers(const msg::Request& request, bool is_navigation);

}  // namespace bulkhead
