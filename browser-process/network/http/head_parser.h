// Reads a response's status line and headers as leniently as Chromium does, since real servers send what
// RFC 9112 forbids. It refuses only what could pass one response off as another. Any thread.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "browser-process/network/http/response.h"

namespace bulkhead {

struct ParsedHead {
  ResponseHead head;
  bool is_http_1_1 = false;
  bool is_chunked = false;
  std::optional<std::uint64_t>
      length;  // With neither chunks nor a length, the body ends with the connection.
  // False too if a proxy may have read the head differently, and so may disagree on where the response ends.
  bool keeps_alive = false;
};

// Whether a response could begin with these bytes.
bool could_be_status_line(std::string_view start);

// `text` runs from the status line to the empty line. An error is a clause about the response.
Result<ParsedHead> parse_response_head(std::string_view text);

}  // namespace bulkhead
