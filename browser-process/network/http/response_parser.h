// Parses one HTTP/1.0 or 1.1 response, with Beast, from bytes that arrive in pieces of any size. It does no
// input or output of its own. Any one thread.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "browser-process/network/http/response.h"

namespace bulkhead {

// Chromium's limit. Interim (1xx) responses count towards it. It also bounds a chunk's header, and trailers.
inline constexpr std::size_t kLargestResponseHead = std::size_t{256} << 10;

class ResponseParser {
 public:
  // The response to a HEAD request has no body, whatever its headers say.
  explicit ResponseParser(bool answers_head = false);
  ~ResponseParser();

  // No bytes means that the server closed the connection. What was parsed before an error can still be taken.
  // An error is a clause about the response, such as "its body was cut short".
  Status feed(std::string_view bytes);

  std::optional<ResponseHead> take_head();
  std::string take_body();  // What has arrived since the last call, without its chunked framing.

  bool is_done() const;
  bool can_reuse_connection() const;
  bool is_http_1_1() const;
  std::string take_excess() { return std::exchange(unparsed_, {}); }  // What came after the response's end.

 private:
  class Message;

  Status parse_head();
  Status add_head_line(std::string_view line);
  Status parse_body();
  Status finish();

  bool answers_head_;
  std::unique_ptr<Message> message_;
  std::string unparsed_;
  std::string head_text_;
  std::size_t head_bytes_ = 0;
  std::optional<ResponseHead> head_;
};

}  // namespace bulkhead
