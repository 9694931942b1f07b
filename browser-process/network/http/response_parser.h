// Finds the head, the body and the end of one HTTP/1.0 or 1.1 response, in bytes that arrive in pieces of any
// size. It does no input or output of its own. Any one thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "browser-process/network/http/response.h"

namespace bulkhead {

// Chromium's limit. Interim (1xx) responses count towards it. It also bounds a chunk's header, and trailers.
inline constexpr std::size_t kLargestResponseHead = std::size_t{256} << 10;

class ResponseParser {
 public:
  // The response to a HEAD request has no body, whatever its headers say. Some servers close the connection
  // in place of the head's empty line. As in Chromium that is refused over TLS, where it may be an attacker's
  // way to drop a header.
  explicit ResponseParser(bool answers_head = false, bool uses_tls = false)
      : answers_head_(answers_head), uses_tls_(uses_tls) {}

  // No bytes means that the server closed the connection. What was parsed before an error can still be taken.
  // An error is a clause about the response, such as "its body was cut short".
  Status feed(std::string_view bytes);

  std::optional<ResponseHead> take_head() { return std::exchange(head_, std::nullopt); }
  // What has arrived since the last call, without its chunked framing.
  std::string take_body() { return std::exchange(body_, {}); }

  bool is_done() const { return expected_ == Part::nothing; }
  bool can_reuse_connection() const { return is_done() && keeps_alive_; }
  bool is_http_1_1() const { return is_http_1_1_; }
  std::string take_excess() { return std::exchange(excess_, {}); }  // What came after the response's end.

 private:
  enum class Part { head, sized_body, body_until_close, chunk_size, chunk, chunk_end, trailers, nothing };

  // These two remove what they use from `bytes`.
  void read_body_bytes(std::string_view& bytes);
  Status read_line(std::string_view& bytes);

  Status on_head_line(std::string_view line);
  Status on_chunk_size(std::string_view line);
  Status finish();

  bool answers_head_;
  bool uses_tls_;
  Part expected_ = Part::head;
  std::string line_;
  std::size_t framing_bytes_ = 0;  // Since the last byte of the body, or the end of the head.
  std::string head_text_;
  std::uint64_t bytes_left_ = 0;  // Of the sized body, or of the chunk.

  std::optional<ResponseHead> head_;
  bool is_http_1_1_ = false;
  bool keeps_alive_ = false;
  std::string body_;
  std::string excess_;
};

}  // namespace bulkhead
