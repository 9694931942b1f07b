#include "browser-process/devtools/protocol/websocket_server.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <fcntl.h>

#include <deque>
#include <map>

#include "browser-process/devtools/protocol/request_policy.h"
#include "common/io_timer.h"
#include "common/log.h"

namespace bulkhead::devtools {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using asio::ip::tcp;
using boost::system::error_code;

// Below what a renderer can be sent, with room for the quoting to be undone.
constexpr std::size_t kLargestIncomingMessage = std::size_t{48} << 20;
constexpr std::size_t kCongestedBytes = std::size_t{8} << 20;
// A client that asks and never reads is cut off here.
constexpr std::size_t kLargestUnsentBytes = std::size_t{512} << 20;
constexpr auto kLongestHandshake = std::chrono::seconds(30);
// After running out of descriptors, say.
constexpr auto kAcceptRetryDelay = std::chrono::milliseconds(100);

// One type for every completion, as Beast is compiled again for each.
using Completion = std::function<void(error_code, std::size_t)>;

void close_on_exec(int fd) {
  ::fcntl(fd, F_SETFD, FD_CLOEXEC);
}

class Connection final : public WebSocket, public std::enable_shared_from_this<Connection> {
 public:
  Connection(UiThread& ui, tcp::socket socket, const WebSocketRoutes& routes, std::function<void()> on_ended)
      : ui_(ui),
        stream_(std::move(socket)),
        routes_(routes),
        on_ended_(std::move(on_ended)),
        deadline_(ui.io()) {}

  void start() {
    deadline_.start(kLongestHandshake, [this] { end(); });
    http::async_read(stream_.next_layer(), buffer_, request_, then(&Connection::on_request));
  }

  void end() {
    if (std::exchange(has_ended_, true)) return;
    const auto keep_alive = shared_from_this();
    deadline_.cancel();
    error_code ignored;
    std::ignore = stream_.next_layer().close(ignored);
    listener_.reset();
    report_written();
    on_ended_();
  }

  void send(std::string text) override {
    if (has_ended_ || is_closing_) return;
    unsent_bytes_ += text.size();
    unsent_.push_back(std::move(text));
    if (unsent_bytes_ > kLargestUnsentBytes) {
      log::warn("a DevTools client was cut off: it has left {} MiB unread", kLargestUnsentBytes >> 20);
      is_closing_ = true;
      return ui_.post([self = shared_from_this()] { self->end(); });
    }
    if (unsent_.size() == 1) write_next();
  }

  void close() override {
    is_closing_ = true;
    when_written([self = shared_from_this()] { self->end(); });
  }

  bool is_congested() const override { return unsent_bytes_ > kCongestedBytes; }

  void when_written(std::function<void()> callback) override {
    on_written_.push_back(std::move(callback));
    if (unsent_.empty() || has_ended_) report_written();
  }

 private:
  Completion then(void (Connection::*step)()) {
    return [self = shared_from_this(), step](error_code error, std::size_t /*bytes*/) {
      if (error || self->has_ended_) return self->end();
      (self.get()->*step)();
    };
  }

  std::vector<std::string> header_values(http::field name) const {
    std::vector<std::string> values;
    for (auto [each, last] = request_.equal_range(name); each != last; ++each) {
      values.emplace_back(each->value());
    }
    return values;
  }

  void on_request() {
    const std::vector<std::string> hosts = header_values(http::field::host);
    if (const Status local = check_is_local(hosts, header_values(http::field::origin)); !local)
      return respond(http::status::forbidden, local.error().message);
    if (request_.method() != http::verb::get)
      return respond(http::status::method_not_allowed, "only GET works");

    const std::string target(request_.target());
    const std::string path = target.substr(0, target.find('?'));
    if (websocket::is_upgrade(request_)) {
      listener_ = routes_.connect(path, *this);
      if (listener_) return upgrade();
    } else if (std::optional<std::string> json = routes_.get_json(path, hosts.front())) {
      return respond(http::status::ok, std::move(*json));
    }
    respond(http::status::not_found, "there is nothing at this path: /json/version names the endpoint");
  }

  void respond(http::status status, std::string body) {
    response_ = {status, request_.version(), std::move(body) + '\n'};
    response_.set(http::field::content_type,
                  status == http::status::ok ? "application/json; charset=UTF-8" : "text/plain");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.keep_alive(false);
    response_.prepare_payload();
    http::async_write(stream_.next_layer(), response_, then(&Connection::end));
  }

  void upgrade() {
    stream_.read_message_max(kLargestIncomingMessage);
    stream_.auto_fragment(false);
    stream_.async_accept(request_, [next = then(&Connection::on_open)](error_code error) { next(error, 0); });
  }

  void on_open() {
    deadline_.cancel();
    read_next();
  }

  void read_next() {
    buffer_.clear();
    if (buffer_.capacity() > kCongestedBytes) buffer_.shrink_to_fit();
    stream_.async_read(buffer_, then(&Connection::on_message));
  }

  void on_message() {
    if (!is_closing_)
      listener_->on_message({static_cast<const char*>(buffer_.data().data()), buffer_.size()});
    read_next();
  }

  void write_next() { stream_.async_write(asio::buffer(unsent_.front()), then(&Connection::on_sent)); }

  void on_sent() {
    unsent_bytes_ -= unsent_.front().size();
    unsent_.pop_front();
    unsent_.empty() ? report_written() : write_next();
  }

  void report_written() {
    for (std::function<void()>& callback : std::exchange(on_written_, {})) {
      ui_.post(std::move(callback));
    }
  }

  UiThread& ui_;
  websocket::stream<tcp::socket, false> stream_;
  const WebSocketRoutes& routes_;
  std::function<void()> on_ended_;
  IoTimer deadline_;
  boost::beast::flat_buffer buffer_;
  http::request<http::empty_body> request_;
  http::response<http::string_body> response_;
  std::unique_ptr<WebSocketListener> listener_;
  std::deque<std::string> unsent_;
  std::size_t unsent_bytes_ = 0;
  std::vector<std::function<void()>> on_written_;
  bool is_closing_ = false;
  bool has_ended_ = false;
};

class Acceptor final : public WebSocketServer {
 public:
  Acceptor(UiThread& ui, std::uint16_t port, WebSocketRoutes routes)
      : ui_(ui),
        acceptor_(ui.io(), {asio::ip::address_v4::loopback(), port}),
        routes_(std::move(routes)),
        retry_(ui.io()) {
    close_on_exec(acceptor_.native_handle());
    accept_next();
  }

  ~Acceptor() override {
    for (const auto& [id, connection] : std::map(connections_)) {
      connection->end();
    }
  }

  std::uint16_t port() const override { return acceptor_.local_endpoint().port(); }

 private:
  void accept_next() {
    acceptor_.async_accept(lifetime_.guard([this](error_code error, tcp::socket socket) {
      if (error) return retry_.start(kAcceptRetryDelay, [this] { accept_next(); });
      close_on_exec(socket.native_handle());
      std::ignore = socket.set_option(tcp::no_delay(true), error);
      const std::uint64_t id = ++last_id_;
      connections_[id] = std::make_shared<Connection>(ui_, std::move(socket), routes_,
                                                      [this, id] { connections_.erase(id); });
      connections_[id]->start();
      accept_next();
    }));
  }

  UiThread& ui_;
  tcp::acceptor acceptor_;
  WebSocketRoutes routes_;
  IoTimer retry_;
  std::map<std::uint64_t, std::shared_ptr<Connection>> connections_;
  std::uint64_t last_id_ = 0;
  Lifetime lifetime_;
};

}  // namespace

Result<std::unique_ptr<WebSocketServer>> WebSocketServer::listen(UiThread& ui, std::uint16_t port,
                                                                 WebSocketRoutes routes) {
  try {
    return std::unique_ptr<WebSocketServer>(std::make_unique<Acceptor>(ui, port, std::move(routes)));
  } catch (const boost::system::system_error& error) {
    return fail("cannot listen on 127.0.0.1:{}: {}", port, error.code().message());
  }
}

}  // namespace bulkhead::devtools
