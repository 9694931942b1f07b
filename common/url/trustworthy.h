// https://w3c.github.io/webappsec-secure-contexts/#is-origin-trustworthy, for a URL with a server. Any
// thread.
#pragma once

#include <string>

#include "common/url/url.h"

namespace bulkhead {

inline bool is_potentially_trustworthy(const Url& url) {
  const std::string host = url.hostname();
  return url.scheme() == "https" || host == "localhost" || host.ends_with(".localhost") ||
         host == "127.0.0.1" || host == "[::1]";
}

}  // namespace bulkhead
