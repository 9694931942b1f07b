// JDK 1.2's way: each request has a thread and a blocking HTTP/1.0 socket to itself. The code is a straight
// line, and the price is a stack and a connection for every request.
#include <condition_variable>
#include <thread>

#include "browser-process/network/models/blocking_socket.h"
#include "browser-process/network/models/models.h"
#include "common/task_scope.h"
#include "common/thread.h"

namespace bulkhead {
namespace {

// Hands one value at a time to a thread that waits for it.
template <typename T>
class Mailbox {
 public:
  void put(T value) {
    const std::scoped_lock lock(mutex_);
    value_ = std::move(value);
    filled_.notify_one();
  }

  // None if the thread has been asked to stop.
  std::optional<T> take(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    filled_.wait(lock, stop, [this] { return value_.has_value(); });
    return std::exchange(value_, std::nullopt);
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any filled_;
  std::optional<T> value_;
};

class RequestThread final : public Socket {
 public:
  RequestThread(boost::asio::io_context& io, std::string name, Route route)
      : name_(std::move(name)), socket_(std::move(route)), replies_(io) {}
  ~RequestThread() override { socket_.interrupt(); }

  void connect(ConnectHandler on_connected) override {
    const ConnectHandler reply = replies_.bind(std::move(on_connected));
    try {
      thread_ = std::jthread([this, reply](const std::stop_token& stop) { run(stop, reply); });
    } catch (const std::system_error& error) {
      reply(fail("cannot start a thread for the request: {}", error.code().message()));
    }
  }

  void write(std::string bytes) override { request_.put(std::move(bytes)); }
  void read(ReadHandler on_read) override { reader_.put(replies_.bind(std::move(on_read))); }

 private:
  void run(const std::stop_token& stop, const ConnectHandler& on_connected) {
    set_thread_name(name_);
    on_connected(socket_.connect());
    if (const std::optional<std::string> request = request_.take(stop)) socket_.write(*request);
    while (const std::optional<ReadHandler> on_read = reader_.take(stop)) {
      (*on_read)(socket_.read());
    }
  }

  const std::string name_;
  BlockingSocket socket_;
  Mailbox<std::string> request_;
  Mailbox<ReadHandler> reader_;
  TaskScope replies_;
  std::jthread thread_;  // Last, so that it is stopped and joined first.
};

class ThreadPerRequestModel final : public NetworkModel {
 public:
  explicit ThreadPerRequestModel(boost::asio::io_context& io) : io_(io) {}

  std::unique_ptr<Socket> make_socket(Route route) override {
    return std::make_unique<RequestThread>(io_, fmt::format("request-{}", ++requests_), std::move(route));
  }
  bool keeps_connections() const override { return false; }

 private:
  boost::asio::io_context& io_;
  std::uint64_t requests_ = 0;
};

}  // namespace

std::unique_ptr<NetworkModel> make_thread_per_request_model(boost::asio::io_context& io) {
  return std::make_unique<ThreadPerRequestModel>(io);
}

}  // namespace bulkhead
