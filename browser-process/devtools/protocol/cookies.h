// Cookies as the protocol writes them. What is wrong throws a ProtocolError. Any thread.
#pragma once

#include "browser-process/devtools/protocol/params.h"
#include "common/cookie.h"
#include "common/json/json_object.h"
#include "common/url/url.h"

namespace bulkhead::devtools {

JsonObject to_json(const Cookie& cookie);

// https://chromedevtools.github.io/devtools-protocol/tot/Network/#type-CookieParam
Cookie cookie_in(const Params& params);

// That of its `partitionKey`, if it has one.
CookiePartition partition_in(const Params& params);

// Whether a request that the user made for `url` would carry it.
bool is_for(const Cookie& cookie, const Url& url);

}  // namespace bulkhead::devtools
