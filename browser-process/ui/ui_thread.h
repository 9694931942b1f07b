// The ui thread's loop, and the things that it can wait for. They belong to that thread, and none of them
// calls back after it has been destroyed. A callback may destroy the object that called it.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "common/result.h"
#include "common/thread.h"

namespace boost::asio {
class io_context;
}

namespace bulkhead {

class UiThread {
 public:
  UiThread();
  ~UiThread();

  // Runs tasks until stop(). It can then be called again.
  void run();
  void stop();

  void post(std::function<void()> task);

  boost::asio::io_context& io() { return *io_; }

 private:
  OwningThread thread_;
  std::unique_ptr<boost::asio::io_context> io_;
};

// A member that makes callbacks do nothing once their owner is gone. They run where they are called: for a
// callback from another thread, use TaskScope.
class Lifetime {
 public:
  Lifetime() = default;
  Lifetime(const Lifetime&) = delete;
  Lifetime& operator=(const Lifetime&) = delete;

  template <typename Callback>
  auto guard(Callback callback) const {
    return [alive = std::weak_ptr(alive_), callback = std::move(callback)](auto&&... args) mutable {
      if (!alive.expired()) callback(std::forward<decltype(args)>(args)...);
    };
  }

 private:
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

// Turns signals into tasks. Afterwards they have their default actions again.
class SignalWatcher {
 public:
  SignalWatcher(UiThread& ui, const std::vector<int>& signals, std::function<void(int)> on_signal);
  ~SignalWatcher();

 private:
  struct State;

  void wait();

  std::unique_ptr<State> state_;
};

// Calls back once, when a descriptor becomes readable. The descriptor outlives it.
class ReadWatcher {
 public:
  static Result<std::unique_ptr<ReadWatcher>> start(UiThread& ui, int fd, std::function<void()> on_readable);
  ~ReadWatcher();

 private:
  struct State;

  explicit ReadWatcher(UiThread& ui);

  void wait(std::function<void()> on_readable);

  std::unique_ptr<State> state_;
};

}  // namespace bulkhead
