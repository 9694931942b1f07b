#include "browser-process/network/fetch/request_headers.h"

#include "browser-process/network/fetch/cors_preflight.h"
#include "browser-process/network/fetch/referrer.h"
#include "browser-process/network/http/decompressor.h"
#include "common/http_rules.h"
#include "common/user_agent.h"

namespace bulkhead {

Status check_page_request(const msg::Request& request) {
  if (!is_http_token(request.method) || is_forbidden_method(request.method)) {
    return fail("a page may not use this method");
  }
  for (const auto& [name, value] : request.headers) {
    if (!is_http_token(name) || !is_header_value(value) || is_forbidden_request_header(name, value)) {
      return fail("a page may not send one of these headers");
    }
  }
  if (request.mode == msg::RequestMode::no_cors && needs_preflight(request)) {
    return fail("a no-cors request may have only a simple method and simple headers");
  }
  if (request.cache == msg::CacheMode::only_if_cached && request.mode != msg::RequestMode::same_origin) {
    return fail("only-if-cached needs the same-origin mode");
  }
  return {};
}

Headers basic_request_headers(const msg::Request& request, bool is_navigation) {
  Headers headers = request.headers;
  const auto add_default = [&](const char* name, std::string_view value) {
    if (!header_value(headers, name)) headers.push_back({name, std::string(value)});
  };
  add_default("User-Agent", kUserAgent);
  add_default("Accept", is_navigation ? "text/html,*/*;q=0.8" : "*/*");
  add_default("Accept-Encoding", header_value(headers, "Range") ? "identity" : kAcceptedEncodings);
  add_default("Accept-Language", "en-US,en;q=0.9");
  if (const auto referrer = referrer_for(request)) add_default("Referer", *referrer);

  // For the caches between here and the server.
  if (request.cache == msg::CacheMode::no_cache && !is_navigation) add_default("Cache-Control", "max-age=0");
  if (request.cache == msg::CacheMode::no_store || request.cache == msg::CacheMode::reload) {
    add_default("Pragma", "no-cache");
    add_default("Cache-Control", "no-cache");
  }
  return headers;
}

}  // namespace bulkhead
