#include "common/io_thread.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include "common/thread.h"

namespace bulkhead {

IoThread::IoThread(std::string name)
    : io_(std::make_unique<boost::asio::io_context>(1)), thread_([this, name = std::move(name)] {
        set_thread_name(name);
        const auto keep_running = boost::asio::make_work_guard(*io_);
        io_->run();
      }) {}

IoThread::~IoThread() {
  post([this] { io_->stop(); });
  thread_.join();
}

void IoThread::post(std::function<void()> task) {
  boost::asio::post(*io_, std::move(task));
}

}  // namespace bulkhead
