// A socket whose calls block their thread, within the route's time limits. It belongs to that thread, except
// for interrupt(). The process must ignore SIGPIPE, which OpenSSL does not suppress.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <string_view>

#include "browser-process/network/transport/route.h"
#include "common/unique_fd.h"

namespace bulkhead {

class BlockingSocket {
 public:
  explicit BlockingSocket(Route route) : route_(std::move(route)) {}

  Result<TimePoint> connect();         // The time at which TCP had connected.
  void write(std::string_view bytes);  // If it fails, a read says so.
  Received read();
  // The same, but it comes back with nothing if all that arrived was TLS's own business.
  std::optional<Received> read_once();

  // Any thread. Makes the call that is blocked, and every later one, return at once.
  void interrupt();

  int fd() const { return fd_.get(); }
  const Route& route() const { return route_; }

 private:
  // These three return an errno value, or zero.
  int race_addresses();
  int start_attempt(const std::string& address);
  int finish_an_attempt(Duration limit);
  Status shake_hands();
  void limit_each_call_to(Duration limit);
  std::optional<Received> after_failure(int result) const;

  Route route_;
  std::mutex mutex_;               // For replacing the descriptors, and for interrupting them.
  std::deque<UniqueFd> attempts_;  // The oldest is first.
  UniqueFd fd_;
  bool is_interrupted_ = false;
  std::optional<Received> write_failure_;
};

}  // namespace bulkhead
