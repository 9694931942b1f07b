#include "browser-process/network/models/async_socket.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>
#include <sys/socket.h>

#include <array>
#include <atomic>
#include <deque>
#include <map>
#include <optional>

#include "browser-process/network/http/response.h"

namespace bulkhead {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

// Many servers skip TLS's closing message. HTTP's framing still shows whether a body was cut short.
bool is_end_of_stream(error_code error) {
  return error == asio::error::eof || error == asio::ssl::error::stream_truncated;
}

// It is shared with Asio, which uses the buffers until an operation has ended.
class AsyncStream : public std::enable_shared_from_this<AsyncStream> {
 public:
  AsyncStream(const asio::any_io_executor& executor, Route route)
      : route_(std::move(route)), socket_(executor), timer_(executor) {}

  void abandon() {
    is_abandoned_ = true;
    timer_.cancel();
    attempts_.clear();
    close_socket();
  }

  void connect(ConnectHandler on_connected) {
    on_connected_ = std::move(on_connected);
    try_next_address();
  }

  void write(std::string bytes) {
    quiet_fd_ = -1;
    outgoing_.push_back(std::move(bytes));
    if (outgoing_.size() == 1) write_more();
  }

  void read(ReadHandler on_read) {
    const Completion done = within(route_.silence_timeout,
                                   [this, on_read = std::move(on_read)](error_code error, std::size_t size) {
                                     on_read(to_received(error, size));
                                   });
    with_stream([&](auto& stream) { stream.async_read_some(asio::buffer(incoming_), done); });
  }

  bool is_quiet() const {
    char byte = 0;
    return ::recv(quiet_fd_, &byte, 1, MSG_PEEK | MSG_DONTWAIT) < 0 && errno == EAGAIN;
  }

 private:
  // One type for every completion, so that Asio's operations are compiled once.
  using Completion = std::function<void(error_code, std::size_t)>;

  void try_next_address() {
    if (attempts_.size() == Route::kMostAttempts) attempts_.erase(attempts_.begin());
    const std::size_t index = next_address_++;
    asio::ip::tcp::socket& attempt = attempts_.try_emplace(index, socket_.get_executor()).first->second;
    const auto done = [self = shared_from_this(), index](error_code error) {
      self->on_attempt_ended(index, error);
    };
    error_code invalid;
    const asio::ip::tcp::endpoint endpoint(asio::ip::make_address(route_.addresses[index], invalid),
                                           route_.port);
    if (invalid) {
      asio::post(socket_.get_executor(), [done, invalid] { done(invalid); });
    } else {
      attempt.async_connect(endpoint, done);
    }

    timer_.expires_after(has_untried_address() ? Route::kAttemptDelay : route_.connect_timeout);
    timer_.async_wait([self = shared_from_this(), generation = ++timer_generation_](error_code /*error*/) {
      if (self->attempts_.empty() || generation != self->timer_generation_) return;
      self->has_untried_address() ? self->try_next_address()
                                  : self->give_up_connecting(asio::error::timed_out);
    });
  }

  bool has_untried_address() const { return next_address_ < route_.addresses.size(); }

  void on_attempt_ended(std::size_t index, error_code error) {
    auto attempt = attempts_.extract(index);
    if (!attempt) return;  // It was dropped.
    if (!error) {
      socket_ = std::move(attempt.mapped());
      attempts_.clear();
      return on_tcp_connected();
    }
    if (!connect_error_) connect_error_ = error;
    if (has_untried_address()) return try_next_address();
    if (attempts_.empty()) give_up_connecting(error);
  }

  void give_up_connecting(error_code error) {
    attempts_.clear();
    finish_connecting(route_.connect_failure(connect_error_ ? connect_error_ : error));
  }

  void on_tcp_connected() {
    error_code ignored;
    std::ignore = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    quiet_fd_ = socket_.native_handle();
    const TimePoint now = SteadyClock().now();
    if (!route_.tls) return finish_connecting(now);

    tls_.emplace(socket_, route_.tls.release());
    const Completion done =
        within(route_.connect_timeout, [this, now](error_code error, std::size_t /*size*/) {
          error ? finish_connecting(route_.handshake_failure(tls_->native_handle(), error.message()))
                : finish_connecting(now);
        });
    tls_->async_handshake(asio::ssl::stream_base::client, [done](error_code error) { done(error, 0); });
  }

  void finish_connecting(Result<TimePoint> outcome) { std::exchange(on_connected_, {})(std::move(outcome)); }

  void write_more() {
    const Completion done = [self = shared_from_this()](error_code error, std::size_t size) {
      if (!self->is_abandoned_) self->on_written(error, size);
    };
    with_stream(
        [&](auto& stream) { stream.async_write_some(asio::buffer(outgoing_.front()) + written_, done); });
  }

  void on_written(error_code error, std::size_t size) {
    write_error_ = error;
    if (error) return;
    written_ += size;
    if (written_ < outgoing_.front().size()) {
      if (is_timing_)
        start_timer(route_.silence_timeout);  // A server that is taking an upload is not silent.
      return write_more();
    }
    written_ = 0;
    outgoing_.pop_front();
    if (!outgoing_.empty()) return write_more();
    quiet_fd_ = socket_.native_handle();
  }

  Received to_received(error_code error, std::size_t size) const {
    if (has_timed_out_) return route_.silence();
    if (is_end_of_stream(error)) error = write_error_;
    if (error) return route_.breakage(error);
    return {std::string(incoming_.data(), size)};
  }

  // Starts the clock for an operation, and returns what to call when it ends.
  Completion within(Duration limit, Completion on_done) {
    has_timed_out_ = false;
    start_timer(limit);
    return [self = shared_from_this(), on_done = std::move(on_done)](error_code error, std::size_t size) {
      if (self->is_abandoned_) return;
      self->is_timing_ = false;
      on_done(self->has_timed_out_ ? error_code(asio::error::timed_out) : error, size);
    };
  }

  void start_timer(Duration limit) {
    is_timing_ = true;
    timer_.expires_after(limit);
    // A wait that has already expired cannot be cancelled, so each checks that it is still the latest.
    timer_.async_wait([self = shared_from_this(), generation = ++timer_generation_](error_code /*error*/) {
      if (!self->is_timing_ || generation != self->timer_generation_) return;
      self->has_timed_out_ = true;
      self->close_socket();
    });
  }

  void with_stream(const auto& use) { tls_ ? use(*tls_) : use(socket_); }

  void close_socket() {
    quiet_fd_ = -1;
    error_code ignored;
    std::ignore = socket_.close(ignored);
  }

  Route route_;
  std::map<std::size_t, asio::ip::tcp::socket> attempts_;  // By the index of their address.
  std::size_t next_address_ = 0;
  error_code connect_error_;  // The first.
  ConnectHandler on_connected_;

  asio::ip::tcp::socket socket_;
  std::optional<asio::ssl::stream<asio::ip::tcp::socket&>> tls_;
  std::atomic<int> quiet_fd_ = -1;  // The socket's, while it is open and has nothing left to write.
  std::deque<std::string> outgoing_;
  std::size_t written_ = 0;  // Of the first.
  error_code write_error_;
  std::array<char, kChunkBytes> incoming_;

  asio::steady_timer timer_;
  std::uint64_t timer_generation_ = 0;
  bool is_timing_ = false;
  bool has_timed_out_ = false;
  bool is_abandoned_ = false;
};

class AsyncSocket final : public Socket {
 public:
  explicit AsyncSocket(std::shared_ptr<AsyncStream> stream) : stream_(std::move(stream)) {}
  ~AsyncSocket() override { stream_->abandon(); }

  void connect(ConnectHandler on_connected) override { stream_->connect(std::move(on_connected)); }
  void write(std::string bytes) override { stream_->write(std::move(bytes)); }
  void read(ReadHandler on_read) override { stream_->read(std::move(on_read)); }
  bool is_quiet() override { return stream_->is_quiet(); }

 private:
  std::shared_ptr<AsyncStream> stream_;
};

}  // namespace

std::unique_ptr<Socket> make_async_socket(const asio::any_io_executor& executor, Route route) {
  return std::make_unique<AsyncSocket>(std::make_shared<AsyncStream>(executor, std::move(route)));
}

}  // namespace bulkhead
