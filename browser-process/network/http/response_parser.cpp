#include "browser-process/network/http/response_parser.h"

#include <algorithm>
#include <charconv>

#include "browser-process/network/http/head_parser.h"
#include "common/http_rules.h"

namespace bulkhead {

Status ResponseParser::feed(std::string_view bytes) {
  if (bytes.empty()) return finish();
  while (!bytes.empty() && !is_done()) {
    if (expected_ == Part::sized_body || expected_ == Part::body_until_close || expected_ == Part::chunk) {
      read_body_bytes(bytes);
    } else if (Status read = read_line(bytes); !read) {
      return read;
    }
  }
  excess_ += bytes;
  return {};
}

void ResponseParser::read_body_bytes(std::string_view& bytes) {
  const bool is_counted = expected_ != Part::body_until_close;
  const std::size_t size = is_counted ? std::min<std::uint64_t>(bytes_left_, bytes.size()) : bytes.size();
  body_ += bytes.substr(0, size);
  bytes.remove_prefix(size);
  framing_bytes_ = 0;
  if (!is_counted) return;
  bytes_left_ -= size;
  if (bytes_left_ == 0) expected_ = expected_ == Part::chunk ? Part::chunk_end : Part::nothing;
}

// As in other browsers, a line feed alone ends a line.
Status ResponseParser::read_line(std::string_view& bytes) {
  const std::size_t end = bytes.find('\n');
  const std::size_t used = end == std::string_view::npos ? bytes.size() : end + 1;
  line_ += bytes.substr(0, end);
  bytes.remove_prefix(used);
  framing_bytes_ += used;
  if (expected_ == Part::head && head_text_.empty() && !could_be_status_line(line_))
    return fail("it is not HTTP");
  if (framing_bytes_ > kLargestResponseHead) {
    return expected_ == Part::head ? fail("its headers are larger than {} KiB", kLargestResponseHead >> 10)
                                   : fail("its body has a chunk header or trailers without end");
  }
  if (end == std::string_view::npos) return {};

  std::string line = std::exchange(line_, {});
  if (line.ends_with('\r')) line.pop_back();
  if (expected_ == Part::head) return on_head_line(line);
  if (expected_ == Part::chunk_size) return on_chunk_size(line);
  if (line.empty()) {
    expected_ = expected_ == Part::chunk_end ? Part::chunk_size : Part::nothing;
  } else if (expected_ == Part::chunk_end) {
    return fail("its body has a bad chunk");
  }
  return {};
}

Status ResponseParser::on_head_line(std::string_view line) {
  if (!line.empty()) head_text_.append(line).append("\r\n");
  if (!line.empty() || head_text_.empty()) return {};  // Empty lines may come before the status line.

  Result<ParsedHead> parsed = parse_response_head(std::exchange(head_text_, {}));
  if (!parsed) return parsed.error();
  if (parsed->head.status / 100 == 1) return {};  // An interim response: the real one follows.

  if (answers_head_ || is_null_body_status(parsed->head.status) || parsed->length == std::uint64_t{0}) {
    expected_ = Part::nothing;
  } else if (parsed->is_chunked) {
    expected_ = Part::chunk_size;
  } else {
    expected_ = parsed->length ? Part::sized_body : Part::body_until_close;
  }
  // A server may send a 205 with an empty chunked body, which would be taken for the start of the next
  // response.
  keeps_alive_ = parsed->keeps_alive && expected_ != Part::body_until_close && parsed->head.status != 205;
  bytes_left_ = parsed->length.value_or(0);
  framing_bytes_ = 0;
  is_http_1_1_ = parsed->is_http_1_1;
  head_ = std::move(parsed->head);
  return {};
}

// Extensions are ignored, and some servers pad the size with spaces.
Status ResponseParser::on_chunk_size(std::string_view line) {
  std::string_view size = line.substr(0, line.find(';'));
  size = size.substr(0, size.find_last_not_of(' ') + 1);
  const std::from_chars_result parsed = std::from_chars(size.begin(), size.end(), bytes_left_, 16);
  if (parsed.ec != std::errc{} || parsed.ptr != size.end()) return fail("its body has a bad chunk");
  expected_ = bytes_left_ == 0 ? Part::trailers : Part::chunk;
  return {};
}

Status ResponseParser::finish() {
  if (expected_ == Part::head && line_.empty() && !uses_tls_) {
    if (Status ended = on_head_line({}); !ended) return ended;
    keeps_alive_ = false;
  }
  if (expected_ == Part::head) return fail("its headers were cut short");
  if (expected_ != Part::body_until_close && !is_done()) return fail("its body was cut short");
  expected_ = Part::nothing;
  return {};
}

}  // namespace bulkhead
