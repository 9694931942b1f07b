// Reads a Set-Cookie header: https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html. Any
// thread.
#pragma once

#include <string_view>

#include "browser-process/network/http/http_date.h"
#include "common/cookie.h"
#include "common/url/url.h"

namespace bulkhead {

// An error says why `url` may not set this cookie. `partition` is the cookie's if it is Partitioned.
Result<Cookie> parse_cookie(std::string_view line, const Url& url, const CookiePartition& partition,
                            WallTime now);

// The rules that hold whoever sets it.
Status check_cookie(const Cookie& cookie);

// `domain` is as in a Cookie.
bool domain_matches(std::string_view host, std::string_view domain);
bool path_matches(std::string_view path, std::string_view prefix);

}  // namespace bulkhead
