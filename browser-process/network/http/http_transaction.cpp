#include "browser-process/network/http/http_transaction.h"

namespace bulkhead {
namespace {

// Enough to get past all of a server's idle connections, at the default limit, after it has restarted.
constexpr int kMostRetries = 8;

// The URL parser has encoded every space and control character, so the URL cannot add lines of its own.
std::string serialize_request(const HttpRequest& request) {
  const Url& url = request.url;
  const std::string query = url.query() ? '?' + *url.query() : std::string();
  std::string text = fmt::format("{} {}{} HTTP/1.1\r\nHost: {}\r\nConnection: keep-alive\r\n", request.method,
                                 url.pathname(), query, url.host_and_port());
  if (request.body || request.method == "POST" || request.method == "PUT") {
    text += fmt::format("Content-Length: {}\r\n", request.body ? request.body->size() : 0);
  }
  for (const msg::Header& header : request.headers) {
    text += fmt::format("{}: {}\r\n", header.name, header.value);
  }
  text += "\r\n";
  if (request.body) text += *request.body;
  return text;
}

}  // namespace

HttpTransaction::HttpTransaction(boost::asio::io_context& io, ConnectionPool& pool,
                                 const HttpRequest& request, std::uint64_t& received_bytes,
                                 HeadHandler on_head)
    : pool_(pool),
      server_{.address = {request.url.hostname(), *request.url.port_or_default()},
              .uses_tls = request.url.scheme() == "https"},
      request_(request),
      received_bytes_(received_bytes),
      parser_(request.method == "HEAD"),
      on_head_(std::move(on_head)),
      tasks_(io) {
  claim_connection();
}

void HttpTransaction::read(ChunkHandler on_chunk) {
  on_chunk_ = std::move(on_chunk);
  tasks_.post([this] { deliver_chunk(); });
}

void HttpTransaction::claim_connection() {
  claim_.emplace(pool_, server_, [this](const Status& ready) { ready ? send() : end_with(ready.error()); });
}

void HttpTransaction::send() {
  claim_->connection().write(serialize_request(request_), [this](const Status& sent) {
    sent ? receive() : on_connection_lost(sent.error());
  });
}

void HttpTransaction::receive() {
  claim_->connection().read([this](const Result<std::string_view>& bytes) {
    bytes ? on_received(*bytes) : on_connection_lost(bytes.error());
  });
}

void HttpTransaction::on_received(std::string_view bytes) {
  if (bytes.empty() && !has_heard_server_) {
    return on_connection_lost(
        fail("{} closed the connection without a response", server_.address.serialize()));
  }
  has_heard_server_ = true;
  received_bytes_ += bytes.size();
  if (const Status parsed = parser_.feed(bytes); !parsed) {
    return end_with(fail("bad response from {}: {}", server_.address.serialize(), parsed.error().message));
  }
  if (parser_.can_reuse_connection()) claim_->keep_alive();
  if (parser_.is_done()) claim_.reset();
  on_head_ ? deliver_head() : deliver_chunk();
}

// A server may close an idle connection just as a request sets out on it. It cannot be known whether
// it read the request first, so only a method that does no harm when repeated is sent again.
void HttpTransaction::on_connection_lost(Error error) {
  const bool lost_that_race =
      claim_->was_idle() && !has_heard_server_ && !claim_->connection().has_timed_out();
  const bool may_repeat = request_.is_safe() || request_.method == "PUT" || request_.method == "DELETE";
  if (lost_that_race && may_repeat && ++retries_ <= kMostRetries) return claim_connection();
  end_with(std::move(error));
}

void HttpTransaction::end_with(Error error) {
  failure_ = std::move(error);
  claim_.reset();
  on_head_ ? deliver_head() : deliver_chunk();
}

void HttpTransaction::deliver_head() {
  if (std::optional<ResponseHead> head = parser_.take_head())
    return std::exchange(on_head_, {})(std::move(*head));
  if (failure_) return std::exchange(on_head_, {})(*failure_);
  receive();
}

void HttpTransaction::deliver_chunk() {
  std::string chunk = parser_.take_body();
  if (!chunk.empty() || parser_.is_done()) return std::exchange(on_chunk_, {})(std::move(chunk));
  if (failure_) return std::exchange(on_chunk_, {})(*failure_);
  receive();
}

}  // namespace bulkhead
