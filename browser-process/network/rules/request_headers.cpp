#include "browser-process/network/rules/request_headers.h"

#include <algorithm>

#include "browser-process/network/http/decompressor.h"
#include "browser-process/network/preflight/cors_preflight.h"
#include "browser-process/network/rules/cors.h"
#include "browser-process/network/rules/fetch_metadata.h"
#include "browser-process/network/rules/referrer.h"
#include "common/http_rules.h"
#include "common/user_agent.h"

namespace bulkhead {
namespace {

constexpr std::size_t kLongestHost = 254;  // DNS's limit, with a final dot.

// A form could not send this type, but servers expect it without a preflight.
bool is_policy_report(const msg::Request& request) {
  return request.destination == msg::Destination::report && request.method == "POST" &&
         request.headers.size() == 1 &&
         header_value(request.headers, "Content-Type") == "application/csp-report";
}

std::string_view accepted_types(const FetchState& fetch) {
  if (fetch.requester.is_navigation()) return "text/html,*/*;q=0.8";
  if (fetch.request.destination == msg::Destination::image)
    return "image/png,image/svg+xml,image/*;q=0.8,*/*;q=0.5";
  return fetch.request.destination == msg::Destination::style ? "text/css,*/*;q=0.1" : "*/*";
}

void add_default(Headers& headers, const char* name, std::string_view value) {
  if (!header_value(headers, name)) headers.push_back({name, std::string(value)});
}

void add_browser_headers(Headers& headers, const msg::Request& request, std::string_view types) {
  add_default(headers, "User-Agent", kUserAgent);
  add_default(headers, "Accept", types);
  add_default(headers, "Accept-Encoding", header_value(headers, "Range") ? "identity" : kAcceptedEncodings);
  add_default(headers, "Accept-Language", "en-US,en;q=0.9");
  if (const auto referrer = referrer_for(request)) add_default(headers, "Referer", *referrer);
}

// For the caches between here and the server.
void add_cache_control(Headers& headers, const FetchState& fetch) {
  const msg::CacheMode mode = fetch.request.cache;
  if (mode == msg::CacheMode::no_cache && (!fetch.requester.is_navigation() || fetch.requester.is_reload))
    add_default(headers, "Cache-Control", "max-age=0");
  if (mode == msg::CacheMode::no_store || mode == msg::CacheMode::reload) {
    add_default(headers, "Pragma", "no-cache");
    add_default(headers, "Cache-Control", "no-cache");
  }
}

}  // namespace

Status check_page_request(const FetchState& fetch) {
  const msg::Request& request = fetch.request;
  if (request.url.hostname().size() > kLongestHost) return fail("the host name is longer than DNS allows");
  if (!is_http_token(request.method) || is_forbidden_method(request.method)) {
    return fail("a page may not use this method");
  }
  for (const auto& [name, value] : request.headers) {
    if (!is_http_token(name) || !is_header_value(value) || is_forbidden_request_header(name, value)) {
      return fail("a page may not send one of these headers");
    }
  }
  if (request.mode == msg::RequestMode::no_cors && needs_preflight(request) && !is_policy_report(request)) {
    return fail("a no-cors request may have only a simple method and simple headers");
  }
  if (request.cache == msg::CacheMode::only_if_cached && request.mode != msg::RequestMode::same_origin) {
    return fail("only-if-cached needs the same-origin mode");
  }
  return {};
}

Headers basic_request_headers(const FetchState& fetch) {
  Headers headers = fetch.request.headers;
  add_browser_headers(headers, fetch.request, accepted_types(fetch));
  add_cache_control(headers, fetch);
  if (fetch.requester.is_navigation()) add_default(headers, "Upgrade-Insecure-Requests", "1");
  for (const auto& [name, value] : fetch.overrides.headers) {
    remove_header(headers, name);
    headers.push_back({name, value});
  }
  return headers;
}

void build_http_request(FetchState& fetch) {
  if (!fetch.url().is_http()) return;
  Headers headers = basic_request_headers(fetch);
  if (std::optional<std::string> origin = origin_header(fetch))
    headers.push_back({"Origin", std::move(*origin)});
  add_fetch_metadata(fetch, headers);
  fetch.hop->http_request = {fetch.request.method, fetch.url(), std::move(headers), fetch.request_body,
                             priority_of(fetch.request)};
}

HttpRequest preflight_request(const FetchState& fetch) {
  Headers headers = preflight_headers(fetch.request);
  add_browser_headers(headers, fetch.request, "*/*");
  headers.push_back({"Origin", serialized_origin(fetch)});
  add_fetch_metadata(fetch, headers);
  return {"OPTIONS", fetch.url(), std::move(headers)};
}

RequestPriority priority_of(const msg::Request& request) {
  return request.destination == msg::Destination::image ? RequestPriority::low : RequestPriority::normal;
}

}  // namespace bulkhead
