#include "browser-process/network/http/http_transaction.h"

namespace bulkhead {
namespace {

// Enough to get past all of a server's idle connections, at the default limit, after it has restarted.
constexpr int kMostRetries = 8;

// The URL parser has encoded every space and control character, so the URL cannot add lines of its own.
std::string serialize_request(const HttpRequest& request, bool keeps_alive) {
  const Url& url = request.url;
  const std::string query = url.query() ? '?' + *url.query() : std::string();
  std::string text = fmt::format("{} {}{} HTTP/{}\r\nHost: {}\r\n", request.method, url.pathname(), query,
                                 keeps_alive ? "1.1" : "1.0", url.host_and_port());
  // Departs from RFC 9112, which keeps "chunked" out of TE. Without it Node.js tells an HTTP/1.0 client no
  // length at all, so a page would have no total for its progress, and a body cut short would look whole.
  text += keeps_alive ? "Connection: keep-alive\r\n" : "Connection: close, TE\r\nTE: chunked\r\n";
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
                                 TransferRecord& record, HeadHandler on_head)
    : pool_(pool),
      server_{.address = {request.url.hostname(), *request.url.port_or_default()},
              .uses_tls = request.url.scheme() == "https"},
      request_(request),
      received_bytes_(received_bytes),
      record_(record),
      on_head_(std::move(on_head)),
      tasks_(io) {
  claim_connection();
}

void HttpTransaction::read(ChunkHandler on_chunk) {
  on_chunk_ = std::move(on_chunk);
  tasks_.post([this] { deliver_chunk(); });
}

void HttpTransaction::claim_connection() {
  has_heard_server_ = false;
  claimed_at_ = SteadyClock().now();
  parser_.emplace(request_.method == "HEAD", server_.uses_tls);
  const bool may_pipeline = retries_ == 0 && (request_.method == "GET" || request_.method == "HEAD");
  claim_.emplace(pool_, server_, request_.priority, may_pipeline,
                 [this](const Status& ready) { ready ? send() : end_with(ready.error()); });
}

void HttpTransaction::send() {
  const ConnectionTimes& opened = claim_->connection_times();
  record_ = {.connection = opened.lookup_start >= claimed_at_ ? opened : ConnectionTimes(),
             .request_start = SteadyClock().now()};
  claim_->write(serialize_request(request_, pool_.keeps_connections()));
  receive();
}

void HttpTransaction::receive() {
  claim_->read([this](const Received& received) {
    received.bytes ? on_received(*received.bytes)
                   : on_connection_lost(received.bytes.error(), received.has_timed_out);
  });
}

void HttpTransaction::on_received(std::string_view bytes) {
  if (bytes.empty() && !has_heard_server_) {
    return on_connection_lost(
        fail("{} closed the connection without a response", server_.address.serialize()));
  }
  if (!std::exchange(has_heard_server_, true)) record_.response_start = SteadyClock().now();
  received_bytes_ += bytes.size();
  if (const Status parsed = parser_->feed(bytes); !parsed) {
    return recover_or_end_with(
        fail("bad response from {}: {}", server_.address.serialize(), parsed.error().message));
  }
  if (parser_->can_reuse_connection()) claim_->keep_alive(parser_->is_http_1_1(), parser_->take_excess());
  if (parser_->is_done()) claim_.reset();
  on_head_ ? deliver_head() : deliver_chunk();
}

// A server may close an idle connection just as a request sets out on it. It cannot be known whether
// it read the request first, so only a method that does no harm when repeated is sent again.
void HttpTransaction::on_connection_lost(Error error, bool has_timed_out) {
  if (has_timed_out) return end_with(std::move(error));
  const bool lost_that_race = claim_->was_idle() && !has_heard_server_;
  const bool may_repeat = request_.is_safe() || request_.method == "PUT" || request_.method == "DELETE";
  if (lost_that_race && may_repeat && ++retries_ <= kMostRetries) return claim_connection();
  recover_or_end_with(std::move(error));
}

// A failure in a pipeline may be the pipeline's doing. Until the head has been passed on, the request can
// start again alone.
void HttpTransaction::recover_or_end_with(Error error) {
  if (!claim_->was_pipelined()) return end_with(std::move(error));
  claim_->blame_pipelining();
  if (!on_head_) return end_with(std::move(error));
  ++retries_;
  claim_connection();
}

void HttpTransaction::end_with(Error error) {
  failure_ = std::move(error);
  claim_.reset();
  on_head_ ? deliver_head() : deliver_chunk();
}

void HttpTransaction::deliver_head() {
  if (std::optional<ResponseHead> head = parser_->take_head()) {
    record_.protocol = parser_->is_http_1_1() ? "http/1.1" : "http/1.0";
    return std::exchange(on_head_, {})(std::move(*head));
  }
  if (failure_) return std::exchange(on_head_, {})(*failure_);
  receive();
}

void HttpTransaction::deliver_chunk() {
  std::string chunk = parser_->take_body();
  if (!chunk.empty() || parser_->is_done()) return std::exchange(on_chunk_, {})(std::move(chunk));
  if (failure_) return std::exchange(on_chunk_, {})(*failure_);
  receive();
}

}  // namespace bulkhead
