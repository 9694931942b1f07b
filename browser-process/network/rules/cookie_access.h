// Which cookies a request or a script may touch:
// https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-same-site-and-cross-site-re.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// For `document.cookie`. `url` is of the document's own origin.
CookieAccess script_cookie_access(const DocumentToken& document, const Url& url);

CookiePartition cookie_partition(const Requester& requester, const Url& url);

void attach_cookies(FetchState& fetch);
void store_cookies(FetchState& fetch);

}  // namespace bulkhead
