#include "browser-process/network/transport/connection.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <sys/socket.h>

#include <array>
#include <optional>

#include "browser-process/network/response.h"
#include "common/log.h"

namespace bulkhead {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

// An address that drops packets, as broken IPv6 does, gets only this long while there is another to try.
constexpr Duration kFallbackTimeout = std::chrono::seconds(4);

// Many servers skip TLS's closing message. HTTP's framing still shows whether a body was cut short.
bool is_end_of_stream(error_code error) {
  return error == asio::error::eof || error == asio::ssl::error::stream_truncated;
}

double to_seconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace

class Connection::State : public std::enable_shared_from_this<State> {
 public:
  State(const ConnectionEnvironment& environment, Server server)
      : environment_(environment),
        server_(std::move(server)),
        socket_(environment.io),
        timer_(environment.io) {}

  void abandon() {
    abandoned_ = true;
    look_up_.reset();
    timer_.cancel();
    close_socket();
  }

  void connect(StatusHandler on_connected) {
    on_connected_ = std::move(on_connected);
    const std::optional<HostAndPort> target = environment_.options.host_resolver_rules.apply(server_.address);
    if (!target) {
      return start_timer({}, [this] {
        finish_connecting(
            fail("cannot resolve {}: a host resolver rule maps it to ~NOTFOUND", server_.address.host));
      });
    }
    target_ = *target;
    look_up_ = environment_.resolver.resolve(target_.host, [this](Result<IpAddresses> addresses) {
      if (!addresses) return finish_connecting(addresses.error());
      addresses_ = std::move(*addresses);
      try_address(0);
    });
  }

  void write(std::string bytes, StatusHandler on_written) {
    outgoing_ = std::move(bytes);
    const auto done =
        within(environment_.options.silence_timeout,
               [this, on_written = std::move(on_written)](error_code error, std::size_t /*size*/) {
                 on_written(error ? describe_break(error) : Status());
               });
    with_stream([&](auto& stream) { asio::async_write(stream, asio::buffer(outgoing_), done); });
  }

  void read(BytesHandler on_read) {
    const auto done = within(environment_.options.silence_timeout,
                             [this, on_read = std::move(on_read)](error_code error, std::size_t size) {
                               if (error && !is_end_of_stream(error)) return on_read(describe_break(error));
                               on_read(std::string_view(incoming_.data(), size));
                             });
    with_stream([&](auto& stream) { stream.async_read_some(asio::buffer(incoming_), done); });
  }

  void idle(std::function<void()> on_expired) {
    start_timer(environment_.options.idle_timeout, std::move(on_expired));
  }

  bool is_quiet() {
    char byte = 0;
    return ::recv(socket_.native_handle(), &byte, 1, MSG_PEEK | MSG_DONTWAIT) < 0 && errno == EAGAIN;
  }

  bool has_timed_out() const { return timed_out_; }

 private:
  // One type for every completion, so that Asio's operations are compiled once.
  using Completion = std::function<void(error_code, std::size_t)>;

  void try_address(std::size_t index) {
    const bool is_last = index + 1 == addresses_.size();
    const Duration whole = environment_.options.connect_timeout;
    const Completion done = within(is_last ? whole : std::min(whole, kFallbackTimeout),
                                   [this, index, is_last](error_code error, std::size_t /*size*/) {
                                     if (!error) return on_tcp_connected();
                                     if (!connect_error_) connect_error_ = describe_connect_failure(error);
                                     if (is_last) return finish_connecting(*connect_error_);
                                     try_address(index + 1);
                                   });
    close_socket();
    error_code invalid;
    const asio::ip::tcp::endpoint endpoint(asio::ip::make_address(addresses_[index], invalid), target_.port);
    if (invalid) return asio::post(environment_.io, [done, invalid] { done(invalid, 0); });
    socket_.async_connect(endpoint, [done](error_code error) { done(error, 0); });
  }

  void on_tcp_connected() {
    log::debug("connected to {}", name());
    error_code ignored;
    std::ignore = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    if (!server_.uses_tls) return finish_connecting({});

    Result<TlsSession> session = environment_.tls.start_session(server_.address.host);
    if (!session) return finish_connecting(session.error());
    tls_.emplace(socket_, session->release());
    const Completion done =
        within(environment_.options.connect_timeout, [this](error_code error, std::size_t /*size*/) {
          finish_connecting(error ? describe_handshake_failure(error) : Status());
        });
    tls_->async_handshake(asio::ssl::stream_base::client, [done](error_code error) { done(error, 0); });
  }

  void finish_connecting(Status status) { std::exchange(on_connected_, {})(std::move(status)); }

  // Starts the clock for an operation, and returns what to call when it ends.
  Completion within(Duration limit, Completion on_done) {
    timed_out_ = false;
    start_timer(limit, [this] {
      timed_out_ = true;
      close_socket();
    });
    return [self = shared_from_this(), on_done = std::move(on_done)](error_code error, std::size_t size) {
      if (self->abandoned_) return;
      ++self->timer_generation_;
      on_done(self->timed_out_ ? error_code(asio::error::timed_out) : error, size);
    };
  }

  void start_timer(Duration duration, std::function<void()> on_expired) {
    timer_.expires_after(duration);
    // A wait that has already expired cannot be cancelled, so each checks that it is still the latest.
    timer_.async_wait([self = shared_from_this(), generation = ++timer_generation_,
                       on_expired = std::move(on_expired)](error_code /*error*/) {
      if (!self->abandoned_ && generation == self->timer_generation_) on_expired();
    });
  }

  void with_stream(const auto& use) { tls_ ? use(*tls_) : use(socket_); }

  void close_socket() {
    error_code ignored;
    std::ignore = socket_.close(ignored);
  }

  std::string name() const {
    if (target_ == server_.address) return target_.serialize();
    return fmt::format("{} (mapped to {})", server_.address.serialize(), target_.serialize());
  }

  Error describe_connect_failure(error_code error) const {
    if (error == asio::error::connection_refused) return fail("connection refused by {}", name());
    if (error == asio::error::timed_out) return fail("timed out connecting to {}", name());
    return fail("cannot connect to {}: {}", name(), error.message());
  }

  Error describe_handshake_failure(error_code error) {
    const long verdict = SSL_get_verify_result(tls_->native_handle());
    if (verdict != X509_V_OK) {
      return fail("bad certificate from {}: {}", name(), X509_verify_cert_error_string(verdict));
    }
    return fail("TLS handshake with {} failed: {}", name(), error.message());
  }

  Error describe_break(error_code error) const {
    if (timed_out_) {
      return fail("timed out: {} was silent for {:g} s", name(),
                  to_seconds(environment_.options.silence_timeout));
    }
    if (error == asio::error::connection_reset || error == asio::error::broken_pipe) {
      return fail("connection reset by {}", name());
    }
    return fail("the connection to {} broke: {}", name(), error.message());
  }

  ConnectionEnvironment environment_;
  Server server_;
  HostAndPort target_;  // The server's address after the host resolver rules.

  std::shared_ptr<HostResolver::Request> look_up_;
  IpAddresses addresses_;
  std::optional<Error> connect_error_;  // That of the first address, which is the best.
  StatusHandler on_connected_;

  Socket socket_;
  std::optional<asio::ssl::stream<Socket&>> tls_;
  std::string outgoing_;
  std::array<char, kChunkBytes> incoming_;

  asio::steady_timer timer_;
  std::uint64_t timer_generation_ = 0;
  bool timed_out_ = false;
  bool abandoned_ = false;
};

Connection::Connection(const ConnectionEnvironment& environment, Server server)
    : state_(std::make_shared<State>(environment, std::move(server))) {}

Connection::~Connection() {
  state_->abandon();
}

void Connection::connect(StatusHandler on_connected) {
  state_->connect(std::move(on_connected));
}

void Connection::write(std::string bytes, StatusHandler on_written) {
  state_->write(std::move(bytes), std::move(on_written));
}

void Connection::read(BytesHandler on_read) {
  state_->read(std::move(on_read));
}

void Connection::idle(std::function<void()> on_expired) {
  state_->idle(std::move(on_expired));
}

bool Connection::is_quiet() const {
  return state_->is_quiet();
}

bool Connection::has_timed_out() const {
  return state_->has_timed_out();
}

}  // namespace bulkhead
