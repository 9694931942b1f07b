// The real Pump: a thread's asio::io_context. It belongs to that thread; its Inbox is for the others.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "renderer-process/loop/pump.h"

namespace boost::asio {
class io_context;
}

namespace bulkhead::loop {

// Hands work to a thread. Any thread. What is posted after that thread has ended is dropped.
class Inbox {
 public:
  explicit Inbox(boost::asio::io_context& io) : io_(&io) {}

  void post(std::function<void()> steps);

  // On the inbox's own thread the steps run at once, and so keep their place among what that thread does.
  template <typename Steps>
  void run_or_post(Steps steps) {
    if (thread_ == std::this_thread::get_id()) return steps();
    post(std::move(steps));
  }

 private:
  friend class IoPump;

  const std::thread::id thread_ = std::this_thread::get_id();
  std::mutex mutex_;
  boost::asio::io_context* io_;
};

class IoPump final : public Pump {
 public:
  IoPump();
  ~IoPump() override;

  boost::asio::io_context& io();
  const std::shared_ptr<Inbox>& inbox() const { return inbox_; }

  TimePoint now() const override { return SteadyClock().now(); }
  void poll() override;
  void wait(std::optional<TimePoint> deadline) override;

 private:
  struct Io;

  std::unique_ptr<Io> io_;
  std::shared_ptr<Inbox> inbox_;
};

}  // namespace bulkhead::loop
