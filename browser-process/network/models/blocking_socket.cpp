#include "browser-process/network/models/blocking_socket.h"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <vector>

#include "browser-process/network/http/response.h"

namespace bulkhead {
namespace {

std::error_code from_errno(int value) {
  return {value, std::generic_category()};
}

// A failure of OpenSSL is judged by errno and by its own queue of errors, so neither may be left over from an
// earlier call. Without TLS, nothing should cause OpenSSL to be loaded.
void forget_errors(const Route& route) {
  errno = 0;
  if (route.tls) ERR_clear_error();
}

}  // namespace

Result<TimePoint> BlockingSocket::connect() {
  const int error = race_addresses();
  {
    const std::scoped_lock lock(mutex_);
    attempts_.clear();
  }
  if (error != 0) return route_.connect_failure(from_errno(error));
  const TimePoint connected_at = SteadyClock().now();
  const int on = 1;
  ::setsockopt(fd(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  const Status secured = route_.tls ? shake_hands() : Status();
  limit_each_call_to(route_.silence_timeout);
  if (!secured) return secured.error();
  return connected_at;
}

int BlockingSocket::race_addresses() {
  int first_error = 0;
  const auto note = [&](int error) { first_error = first_error != 0 ? first_error : error; };
  for (const std::string& address : route_.addresses) {
    int error = start_attempt(address);
    if (error == 0)
      error = finish_an_attempt(&address == &route_.addresses.back() ? Duration() : Route::kAttemptDelay);
    if (error == 0) return 0;
    if (error != EINPROGRESS) note(error);
  }
  const TimePoint deadline = SteadyClock().now() + route_.connect_timeout;
  while (!attempts_.empty()) {
    const int error = finish_an_attempt(std::max(deadline - SteadyClock().now(), Duration()));
    if (error == 0) return 0;
    note(error == EINPROGRESS ? ETIMEDOUT : error);
    if (error == EINPROGRESS) break;
  }
  return first_error;
}

// The wait is apart from the start, because only a connection that has been started can be interrupted.
int BlockingSocket::start_attempt(const std::string& address) {
  const addrinfo hints{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* parsed = nullptr;
  if (::getaddrinfo(address.c_str(), std::to_string(route_.port).c_str(), &hints, &parsed) != 0)
    return EINVAL;
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> owner(parsed, ::freeaddrinfo);

  const std::scoped_lock lock(mutex_);
  if (is_interrupted_) return ECANCELED;
  if (attempts_.size() == Route::kMostAttempts) attempts_.pop_front();
  UniqueFd attempt(::socket(parsed->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (!attempt ||
      (::connect(attempt.get(), parsed->ai_addr, parsed->ai_addrlen) != 0 && errno != EINPROGRESS))
    return errno;
  attempts_.push_back(std::move(attempt));
  return 0;
}

// Waits for any attempt to end, and keeps it if it has connected. EINPROGRESS if none ends in time.
int BlockingSocket::finish_an_attempt(Duration limit) {
  std::vector<pollfd> polled;
  polled.reserve(attempts_.size());
  for (const UniqueFd& attempt : attempts_) {
    polled.push_back({.fd = attempt.get(), .events = POLLOUT});
  }
  const auto milliseconds = static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(limit).count());
  if (TEMP_FAILURE_RETRY(::poll(polled.data(), polled.size(), milliseconds)) <= 0) return EINPROGRESS;

  const auto ended = attempts_.begin() + (std::ranges::find_if(polled, &pollfd::revents) - polled.begin());
  const std::scoped_lock lock(mutex_);
  UniqueFd attempt = std::move(*ended);
  attempts_.erase(ended);
  int error = 0;
  socklen_t size = sizeof error;
  if (::getsockopt(attempt.get(), SOL_SOCKET, SO_ERROR, &error, &size) != 0 ||
      ::fcntl(attempt.get(), F_SETFL, 0) != 0)
    return errno;
  if (error == 0) fd_ = std::move(attempt);
  return error;
}

Status BlockingSocket::shake_hands() {
  SSL* session = route_.tls.get();
  SSL_set_fd(session, fd());
  // Many servers skip TLS's closing message. HTTP's framing still shows whether a body was cut short.
  SSL_set_options(session, SSL_OP_IGNORE_UNEXPECTED_EOF);
  limit_each_call_to(route_.connect_timeout);
  do {
    forget_errors(route_);
    if (SSL_connect(session) == 1) {
      SSL_clear_mode(session, SSL_MODE_AUTO_RETRY);  // For read_once().
      return {};
    }
  } while (errno == EINTR);

  if (ERR_peek_error() != 0) return route_.handshake_failure(session, take_openssl_error());
  if (errno == 0) return route_.handshake_failure(session, "it closed the connection");
  return route_.handshake_failure(session, from_errno(errno == EAGAIN ? ETIMEDOUT : errno).message());
}

void BlockingSocket::limit_each_call_to(Duration limit) {
  const auto microseconds = std::chrono::ceil<std::chrono::microseconds>(limit).count();
  const timeval time{.tv_sec = microseconds / std::micro::den, .tv_usec = microseconds % std::micro::den};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    BULKHEAD_CHECK(::setsockopt(fd(), SOL_SOCKET, option, &time, sizeof time) == 0);
  }
}

void BlockingSocket::write(std::string_view bytes) {
  while (!bytes.empty() && !write_failure_) {
    const std::string_view part = bytes.substr(0, kChunkBytes);
    forget_errors(route_);
    const int size = route_.tls ? SSL_write(route_.tls.get(), part.data(), static_cast<int>(part.size()))
                                : static_cast<int>(::send(fd(), part.data(), part.size(), MSG_NOSIGNAL));
    if (size > 0) {
      bytes.remove_prefix(static_cast<std::size_t>(size));
    } else {
      write_failure_ = after_failure(size);
    }
  }
}

Received BlockingSocket::read() {
  for (;;) {
    if (std::optional<Received> received = read_once()) return std::move(*received);
  }
}

std::optional<Received> BlockingSocket::read_once() {
  if (write_failure_ && write_failure_->has_timed_out) return write_failure_;
  std::string bytes(kChunkBytes, '\0');
  forget_errors(route_);
  const int size = route_.tls ? SSL_read(route_.tls.get(), bytes.data(), static_cast<int>(bytes.size()))
                              : static_cast<int>(::recv(fd(), bytes.data(), bytes.size(), 0));
  if (size <= 0) return after_failure(size);
  bytes.resize(static_cast<std::size_t>(size));
  return Received{std::move(bytes)};
}

// What became of a call that moved no bytes. None if it should be made again.
std::optional<Received> BlockingSocket::after_failure(int result) const {
  const int error = errno;
  if (route_.tls && ERR_peek_error() != 0) return route_.breakage(take_openssl_error());
  if (result == 0 && error == 0) return write_failure_.value_or(Received{});
  if (error == 0 || error == EINTR) return std::nullopt;
  return error == EAGAIN ? route_.silence() : route_.breakage(from_errno(error));
}

void BlockingSocket::interrupt() {
  const std::scoped_lock lock(mutex_);
  is_interrupted_ = true;
  if (fd_) ::shutdown(fd(), SHUT_RDWR);
  for (const UniqueFd& attempt : attempts_) {
    ::shutdown(attempt.get(), SHUT_RDWR);
  }
}

}  // namespace bulkhead
