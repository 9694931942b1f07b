// A request as it goes on the wire, once every policy has had its say. A value; any thread.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "browser-process/network/http/response.h"
#include "browser-process/network/transport/connection_times.h"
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

// How a request's trip to the server went.
struct TransferRecord {
  ConnectionTimes connection;  // All zero if the connection was open already.
  TimePoint request_start;
  TimePoint response_start;
  std::string_view protocol;
};

}  // namespace bulkhead
