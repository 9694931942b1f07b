#include "browser-process/devtools/protocol/request_policy.h"

#include <algorithm>

#include "common/text.h"

namespace bulkhead::devtools {
namespace {

// Any port will do, since a tunnel has its own.
bool names_loopback(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && std::ranges::all_of(host.substr(colon + 1), is_ascii_digit))
    host = host.substr(0, colon);
  return host == "127.0.0.1" || host == "[::1]" || equals_ignoring_case(host, "localhost");
}

}  // namespace

Status check_is_local(const std::vector<std::string>& hosts, const std::vector<std::string>& origins) {
  if (hosts.size() != 1 || !names_loopback(hosts.front()))
    return fail("the Host header must be localhost, 127.0.0.1 or [::1]");
  const auto is_own = [&](const std::string& origin) { return origin == "http://" + hosts.front(); };
  if (!std::ranges::all_of(origins, is_own)) return fail("requests from another Origin are refused");
  return {};
}

}  // namespace bulkhead::devtools
