#include "browser-process/network/http/response_parser.h"

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/error.hpp>

#include <limits>

#include "common/text.h"

namespace bulkhead {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

// A header takes far more memory than the four bytes that it can be sent in.
constexpr std::size_t kMostHeaders = 2048;

Error head_too_large() {
  return fail("its headers are larger than {} KiB", kLargestResponseHead >> 10);
}

bool could_be_status_line(std::string_view start) {
  constexpr std::string_view kPrefix = "HTTP/";
  return start == "\r" || kPrefix.starts_with(start.substr(0, kPrefix.size()));
}

}  // namespace

// Beast's parser, collecting what it finds.
class ResponseParser::Message final : public http::basic_parser<false> {
 public:
  explicit Message(bool answers_head) {
    skip(answers_head);
    header_limit(kLargestResponseHead);
    body_limit(std::numeric_limits<std::uint64_t>::max());
    eager(true);
  }

  // How many bytes it consumed.
  Result<std::size_t> parse(std::string_view bytes) {
    beast::error_code error;
    const std::size_t used = put(boost::asio::buffer(bytes), error);
    if (!error || error == http::error::need_more) return used;
    if (error == http::error::bad_chunk) return fail("its body has a bad chunk");
    return fail("it is malformed ({})", error.message());
  }

  ResponseHead head;
  std::string body;
  int version = 0;  // 11 for HTTP/1.1.

 private:
  using Text = beast::string_view;
  using ErrorCode = beast::error_code;

  void on_response_impl(int status, Text reason, int http_version, ErrorCode&) override {
    version = http_version;
    head.status = static_cast<std::uint16_t>(status);
    head.status_text = trim(std::string_view(reason.data(), reason.size()));
  }
  void on_field_impl(http::field, Text name, Text value, ErrorCode&) override {
    if (!is_header_done()) head.headers.push_back({std::string(name), std::string(value)});
  }
  std::size_t on_body_impl(Text bytes, ErrorCode&) override {
    body.append(bytes.data(), bytes.size());
    return bytes.size();
  }
  std::size_t on_chunk_body_impl(std::uint64_t, Text bytes, ErrorCode& error) override {
    return on_body_impl(bytes, error);
  }

  void on_request_impl(http::verb, Text, Text, int, ErrorCode&) override {}
  void on_header_impl(ErrorCode&) override {}
  void on_body_init_impl(const boost::optional<std::uint64_t>&, ErrorCode&) override {}
  void on_chunk_header_impl(std::uint64_t, Text, ErrorCode&) override {}
  void on_finish_impl(ErrorCode&) override {}
};

ResponseParser::ResponseParser(bool answers_head)
    : answers_head_(answers_head), message_(std::make_unique<Message>(answers_head)) {}

ResponseParser::~ResponseParser() = default;

Status ResponseParser::feed(std::string_view bytes) {
  if (bytes.empty()) return finish();
  unparsed_ += bytes;
  if (Status parsed = parse_head(); !parsed) return parsed;
  return message_->is_header_done() ? parse_body() : Status();
}

Status ResponseParser::parse_head() {
  std::string_view rest = unparsed_;
  while (!message_->is_header_done()) {
    const std::size_t end = rest.find('\n');
    const std::string_view line = rest.substr(0, end);
    if (head_text_.empty() && !could_be_status_line(line)) return fail("it is not HTTP");
    if (head_bytes_ + line.size() > kLargestResponseHead) return head_too_large();
    if (end == std::string_view::npos) break;
    if (Status added = add_head_line(line); !added) return added;
    rest.remove_prefix(end + 1);
  }
  unparsed_.erase(0, unparsed_.size() - rest.size());
  return {};
}

// Browsers accept bare line feeds, blank lines before the response, and a status with no reason. Beast does
// not, so it is given the head in its strict form.
Status ResponseParser::add_head_line(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  head_bytes_ += line.size() + 2;
  if (head_text_.empty()) {
    if (!line.empty()) head_text_ = fmt::format("{} \r\n", line);
    return {};
  }
  head_text_.append(line).append("\r\n");
  if (!line.empty()) return {};

  const Result<std::size_t> used = message_->parse(std::exchange(head_text_, {}));
  if (!used) return used.error();
  if (!message_->is_header_done()) return head_too_large();
  if (message_->head.headers.size() > kMostHeaders) return fail("it has more than {} headers", kMostHeaders);
  if (message_->head.status / 100 == 1) {
    message_ = std::make_unique<Message>(answers_head_);  // An interim response: the real one follows.
  } else {
    head_ = std::move(message_->head);
  }
  return {};
}

Status ResponseParser::parse_body() {
  if (unparsed_.empty() || is_done()) return {};
  // Beast 1.81 fails an assertion if it resumes an empty chunked body with fewer than all five of its bytes.
  if (message_->chunked() && unparsed_.size() < 5 && unparsed_.starts_with('0')) return {};
  const Result<std::size_t> used = message_->parse(unparsed_);
  if (!used) return used.error();
  unparsed_.erase(0, *used);
  if (!is_done() && unparsed_.size() > kLargestResponseHead)
    return fail("its body has a chunk header or trailers without end");
  return {};
}

Status ResponseParser::finish() {
  if (!message_->is_header_done()) return fail("its headers were cut short");
  beast::error_code error;
  message_->put_eof(error);
  if (error) return fail("its body was cut short");
  return {};
}

std::optional<ResponseHead> ResponseParser::take_head() {
  return std::exchange(head_, std::nullopt);
}

std::string ResponseParser::take_body() {
  return std::exchange(message_->body, {});
}

bool ResponseParser::is_done() const {
  return message_->is_done();
}

bool ResponseParser::can_reuse_connection() const {
  return is_done() && message_->keep_alive();
}

bool ResponseParser::is_http_1_1() const {
  return message_->version >= 11;
}

}  // namespace bulkhead
