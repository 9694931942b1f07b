// WinInet's way: a few threads share the sockets' work, TLS included. They run one io_context, so one of them
// at a time waits for readiness, and the others wait for it to find them something to do.
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>

#include <thread>
#include <vector>

#include "browser-process/network/models/async_socket.h"
#include "browser-process/network/models/models.h"
#include "common/task_scope.h"
#include "common/thread.h"

namespace bulkhead {
namespace {

namespace asio = boost::asio;

constexpr int kPoolThreads = 4;  // One to wait, and enough others for handshakes to overlap.

// The network thread's handle to a socket in the pool. A strand keeps that socket to one thread at a time.
class PooledSocket final : public Socket {
 public:
  PooledSocket(asio::io_context& io, asio::io_context& pool, Route route)
      : strand_(asio::make_strand(pool)),
        socket_(make_async_socket(strand_, std::move(route))),
        replies_(io) {}
  ~PooledSocket() override {
    asio::post(strand_, [socket = std::move(socket_)]() mutable { socket.reset(); });
  }

  void connect(ConnectHandler on_connected) override {
    in_pool([reply = replies_.bind(std::move(on_connected))](Socket& socket) { socket.connect(reply); });
  }
  void write(std::string bytes) override {
    in_pool([bytes = std::move(bytes)](Socket& socket) mutable { socket.write(std::move(bytes)); });
  }
  void read(ReadHandler on_read) override {
    in_pool([reply = replies_.bind(std::move(on_read))](Socket& socket) { socket.read(reply); });
  }
  bool is_quiet() override { return socket_->is_quiet(); }

 private:
  void in_pool(std::function<void(Socket&)> step) {
    asio::post(strand_, [&socket = *socket_, step = std::move(step)] { step(socket); });
  }

  asio::any_io_executor strand_;
  std::unique_ptr<Socket> socket_;
  TaskScope replies_;
};

class ThreadPoolModel final : public NetworkModel {
 public:
  explicit ThreadPoolModel(asio::io_context& io) : io_(io) {
    for (int number = 1; number <= kPoolThreads; ++number) {
      threads_.emplace_back([this, number] {
        set_thread_name(fmt::format("network-{}", number));
        pool_.run();
      });
    }
  }

  std::unique_ptr<Socket> make_socket(Route route) override {
    return std::make_unique<PooledSocket>(io_, pool_, std::move(route));
  }
  bool keeps_connections() const override { return true; }

 private:
  asio::io_context& io_;
  asio::io_context pool_{kPoolThreads};
  std::vector<std::jthread> threads_;
  // Last, so that the threads run out of work before they are joined.
  asio::executor_work_guard<asio::io_context::executor_type> keep_running_{pool_.get_executor()};
};

}  // namespace

std::unique_ptr<NetworkModel> make_thread_pool_model(asio::io_context& io) {
  return std::make_unique<ThreadPoolModel>(io);
}

}  // namespace bulkhead
