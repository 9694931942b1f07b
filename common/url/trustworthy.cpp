#include "common/url/trustworthy.h"

#include <string>

#include "common/url/host.h"

namespace bulkhead {

bool is_potentially_trustworthy(const Url& url) {
  if (url.scheme() == "https") return true;
  std::string host = url.hostname();
  if (host.ends_with('.')) host.pop_back();
  return host == "localhost" || host.ends_with(".localhost") || host == "[::1]" ||
         (is_ip_address(host) && host.starts_with("127."));
}

}  // namespace bulkhead
