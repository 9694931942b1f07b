#include "browser-process/network/preflight/cors_preflight.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "common/http_rules.h"
#include "common/text.h"

namespace bulkhead {
namespace {

// Repeats are judged as a server will read them, joined.
std::set<std::string> unsafe_header_names(const Headers& headers) {
  std::set<std::string> names;
  for (const msg::Header& header : headers) {
    names.insert(to_ascii_lower(header.name));
  }
  std::erase_if(names, [&](const std::string& name) {
    return is_cors_safelisted_header(name, *header_value(headers, name));
  });
  return names;
}

// Empty items are allowed, as in any of HTTP's lists.
bool is_token_list(const ResponseHead& answer, std::string_view header) {
  const std::string value = header_value(answer.headers, header).value_or("");
  return std::ranges::all_of(split_header_value(value),
                             [](std::string_view item) { return item.empty() || is_http_token(item); });
}

}  // namespace

bool needs_preflight(const msg::Request& request) {
  return !is_cors_safelisted_method(request.method) || !unsafe_header_names(request.headers).empty();
}

Headers preflight_headers(const msg::Request& request) {
  Headers headers{{"Access-Control-Request-Method", request.method}};
  if (const std::set<std::string> names = unsafe_header_names(request.headers); !names.empty()) {
    headers.push_back({"Access-Control-Request-Headers", fmt::format("{}", fmt::join(names, ","))});
  }
  return headers;
}

Status check_preflight(const msg::Request& request, const ResponseHead& answer) {
  if (answer.status / 100 != 2)
    return fail("blocked by CORS: the preflight got HTTP status {}", answer.status);
  for (const char* header : {"Access-Control-Allow-Methods", "Access-Control-Allow-Headers"}) {
    if (!is_token_list(answer, header))
      return fail("blocked by CORS: the preflight's response has a malformed {} header", header);
  }
  const auto allows_any = [&](std::string_view header) {
    return request.credentials != msg::CredentialsMode::include && answer.lists(header, "*");
  };

  // Unlike the names of headers, methods are compared with their case.
  const std::string methods = header_value(answer.headers, "Access-Control-Allow-Methods").value_or("");
  if (!is_cors_safelisted_method(request.method) && !allows_any("Access-Control-Allow-Methods") &&
      std::ranges::count(split(methods, ", \t"), request.method) == 0) {
    return fail("blocked by CORS: the preflight's response does not allow the method {:.64}", request.method);
  }
  if (allows_any("Access-Control-Allow-Headers")) return {};

  std::set<std::string> refused = unsafe_header_names(request.headers);
  for (const std::string& name : answer.list("Access-Control-Allow-Headers")) {
    refused.erase(name);
  }
  if (refused.empty()) return {};
  return fail("blocked by CORS: the preflight's response does not allow the header {:.64}", *refused.begin());
}

}  // namespace bulkhead
