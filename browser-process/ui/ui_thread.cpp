#include "browser-process/ui/ui_thread.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>

#include "common/pipe.h"

namespace bulkhead {

namespace asio = boost::asio;
using boost::system::error_code;

UiThread::UiThread() : io_(std::make_unique<asio::io_context>(1)) {}

UiThread::~UiThread() = default;

void UiThread::run() {
  thread_.check();
  const auto work = asio::make_work_guard(*io_);
  io_->run();
  io_->restart();
}

void UiThread::stop() {
  thread_.check();
  io_->stop();
}

void UiThread::post(std::function<void()> task) {
  asio::post(*io_, std::move(task));
}

struct SignalWatcher::State {
  State(UiThread& ui, std::function<void(int)> handler) : signals(ui.io()), on_signal(std::move(handler)) {}

  asio::signal_set signals;
  std::function<void(int)> on_signal;
  Lifetime lifetime;
};

SignalWatcher::SignalWatcher(UiThread& ui, const std::vector<int>& signals,
                             std::function<void(int)> on_signal)
    : state_(std::make_unique<State>(ui, std::move(on_signal))) {
  for (const int signal : signals) {
    state_->signals.add(signal);
  }
  wait();
}

SignalWatcher::~SignalWatcher() = default;

void SignalWatcher::wait() {
  state_->signals.async_wait(
      state_->lifetime.guard([this, on_signal = state_->on_signal](const error_code&, int signal) {
        wait();
        on_signal(signal);
      }));
}

struct ReadWatcher::State {
  asio::posix::stream_descriptor borrowed;
  Lifetime lifetime;
};

ReadWatcher::ReadWatcher(UiThread& ui)
    : state_(std::make_unique<State>(asio::posix::stream_descriptor(ui.io()))) {}

ReadWatcher::~ReadWatcher() {
  state_->borrowed.release();
}

Result<std::unique_ptr<ReadWatcher>> ReadWatcher::start(UiThread& ui, int fd,
                                                        std::function<void()> on_readable) {
  std::unique_ptr<ReadWatcher> watcher(new ReadWatcher(ui));
  error_code error;
  std::ignore = watcher->state_->borrowed.assign(fd, error);
  if (error) return fail("cannot watch a descriptor: {}", error.message());
  watcher->wait(std::move(on_readable));
  return watcher;
}

void ReadWatcher::wait(std::function<void()> on_readable) {
  auto on_woken = [this, on_readable = std::move(on_readable)](const error_code&) {
    // Asio reuses its record of a descriptor, so this may be news of one that has just been closed.
    if (!wait_until_readable(state_->borrowed.native_handle(), SteadyClock().now())) return wait(on_readable);
    on_readable();
  };
  state_->borrowed.async_wait(asio::posix::descriptor_base::wait_read,
                              state_->lifetime.guard(std::move(on_woken)));
}

}  // namespace bulkhead
