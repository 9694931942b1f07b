// A request as it goes on the wire, once every policy has had its say. A value; any thread.
#pragma once

#include <memory>
#include <string>

#include "browser-process/network/http/response.h"
#include "browser-process/network/types/network_types.h"

namespace bulkhead {

struct HttpRequest {
  std::string method = "GET";
  Url url;
  Headers headers;
  std::shared_ptr<const std::string> body;  // Null if there is none.
  RequestPriority priority = RequestPriority::normal;

  bool is_safe() const { return method == "GET" || method == "HEAD" || method == "OPTIONS"; }
};

}  // namespace bulkhead
