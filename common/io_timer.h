// A timer that belongs to the thread that runs `io`. It never calls back after it has been cancelled or
// destroyed, and its callback may destroy it.
#pragma once

#include <functional>
#include <memory>

#include "common/clock.h"

namespace boost::asio {
class io_context;
}

namespace bulkhead {

class IoTimer {
 public:
  explicit IoTimer(boost::asio::io_context& io) : io_(io) {}
  IoTimer(const IoTimer&) = delete;
  IoTimer& operator=(const IoTimer&) = delete;

  // Replaces any earlier wait.
  void start(Duration delay, std::function<void()> on_expired);
  void cancel() { wait_.reset(); }
  bool is_running() const { return wait_ != nullptr; }

 private:
  struct Wait;

  boost::asio::io_context& io_;
  std::shared_ptr<Wait> wait_;
};

}  // namespace bulkhead
