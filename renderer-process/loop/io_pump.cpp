#include "renderer-process/loop/io_pump.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "common/thread.h"

namespace bulkhead::loop {
namespace {

namespace asio = boost::asio;

// Bounds one poll, so that neither a steady stream of messages nor a channel that is polling its queue can
// keep tasks from running.
constexpr int kHandlersPerPoll = 8;

}  // namespace

struct IoPump::Io {
  OwningThread thread;
  asio::io_context context;
  asio::executor_work_guard<asio::io_context::executor_type> keep_waiting{context.get_executor()};
  asio::steady_timer alarm{context};
  std::optional<TimePoint> alarm_time;
};

void Inbox::post(std::function<void()> steps) {
  const std::scoped_lock lock(mutex_);
  if (io_ != nullptr) asio::post(*io_, std::move(steps));
}

IoPump::IoPump() : io_(std::make_unique<Io>()), inbox_(std::make_shared<Inbox>(io_->context)) {}

IoPump::~IoPump() {
  const std::scoped_lock lock(inbox_->mutex_);
  inbox_->io_ = nullptr;
}

asio::io_context& IoPump::io() {
  return io_->context;
}

void IoPump::poll() {
  io_->thread.check();
  for (int i = 0; i < kHandlersPerPoll && io_->context.poll_one() != 0; ++i) {
  }
}

void IoPump::wait(std::optional<TimePoint> deadline) {
  io_->thread.check();
  if (deadline != io_->alarm_time) {
    io_->alarm_time = deadline;
    io_->alarm.cancel();
    if (deadline) {
      io_->alarm.expires_at(*deadline);
      io_->alarm.async_wait([this](const boost::system::error_code& cancelled) {
        if (!cancelled) io_->alarm_time.reset();
      });
    }
  }
  io_->context.run_one();
}

}  // namespace bulkhead::loop
