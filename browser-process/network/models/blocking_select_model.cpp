// LWP::Parallel's way: one loop over blocking HTTP/1.0 sockets. It asks poll which of them has something to
// say, but connecting, writing and reading a response's head all block, and meanwhile no other socket is
// heard.
#include <poll.h>
#include <sys/eventfd.h>

#include <list>
#include <thread>
#include <vector>

#include "browser-process/network/http/response_parser.h"
#include "browser-process/network/models/blocking_socket.h"
#include "browser-process/network/models/models.h"
#include "common/task_scope.h"
#include "common/thread.h"

namespace bulkhead {
namespace {

using SharedSocket = std::shared_ptr<BlockingSocket>;

// Reads on from a response's first bytes until its head is whole, or can never be.
Received read_rest_of_head(BlockingSocket& socket, Received received) {
  ResponseParser parser;
  std::string all;
  while (received.bytes) {
    all += *received.bytes;
    if (!parser.feed(*received.bytes) || parser.take_head()) return {std::move(all)};
    received = socket.read();
  }
  return received;
}

// The `network-select` thread.
class SelectLoop {
 public:
  struct Reader {
    SharedSocket socket;
    ReadHandler on_read;
    bool wants_head = false;
    TimePoint deadline;
  };

  SelectLoop() {
    if (!wake_up_) throw std::system_error(errno, std::generic_category(), "cannot make an eventfd");
    thread_ = std::jthread([this] { run(); });
  }
  ~SelectLoop() {
    post([this] { is_running_ = false; });
  }

  // These two are for the network thread.
  void post(std::function<void()> step) {
    const std::scoped_lock lock(mutex_);
    steps_.push_back(std::move(step));
    ::eventfd_write(wake_up_.get(), 1);
  }

  void add_reader(Reader reader) {
    post([this, reader = std::move(reader)]() mutable {
      reader.deadline = SteadyClock().now() + reader.socket->route().silence_timeout;
      readers_.push_back(std::move(reader));
    });
  }

 private:
  void run() {
    set_thread_name("network-select");
    while (is_running_) {
      const std::vector<pollfd> polled = wait_for_sockets();
      const TimePoint now = SteadyClock().now();
      auto entry = polled.begin();
      readers_.remove_if([&](const Reader& reader) { return serve(reader, (entry++)->revents != 0, now); });
      for (const std::function<void()>& step : take_steps()) {
        step();
      }
    }
  }

  // An entry for each reader, in order, and then one for the wake-up.
  std::vector<pollfd> wait_for_sockets() const {
    std::vector<pollfd> polled;
    polled.reserve(readers_.size() + 1);
    std::optional<TimePoint> deadline;
    for (const Reader& reader : readers_) {
      polled.push_back({.fd = reader.socket->fd(), .events = POLLIN});
      deadline = std::min(deadline.value_or(reader.deadline), reader.deadline);
    }
    polled.push_back({.fd = wake_up_.get(), .events = POLLIN});
    ::poll(polled.data(), polled.size(), deadline ? milliseconds_until(*deadline) : -1);
    return polled;
  }

  static int milliseconds_until(TimePoint deadline) {
    const Duration left = std::max(deadline - SteadyClock().now(), Duration{});
    return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(left).count());
  }

  // True once the reader has its answer.
  static bool serve(const Reader& reader, bool is_readable, TimePoint now) {
    BlockingSocket& socket = *reader.socket;
    std::optional<Received> received = is_readable ? socket.read_once() : std::nullopt;
    if (!received && now >= reader.deadline) received = socket.route().silence();
    if (!received) return false;
    reader.on_read(reader.wants_head ? read_rest_of_head(socket, std::move(*received))
                                     : std::move(*received));
    return true;
  }

  std::vector<std::function<void()>> take_steps() {
    const std::scoped_lock lock(mutex_);
    eventfd_t count = 0;
    ::eventfd_read(wake_up_.get(), &count);
    return std::exchange(steps_, {});
  }

  UniqueFd wake_up_{::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  std::mutex mutex_;  // For the steps.
  std::vector<std::function<void()>> steps_;

  std::list<Reader> readers_;
  bool is_running_ = true;
  std::jthread thread_;  // Last, so that it is joined first.
};

class SelectedSocket final : public Socket {
 public:
  SelectedSocket(boost::asio::io_context& io, SelectLoop& loop, Route route)
      : loop_(loop), socket_(std::make_shared<BlockingSocket>(std::move(route))), replies_(io) {}
  ~SelectedSocket() override { socket_->interrupt(); }

  void connect(ConnectHandler on_connected) override {
    loop_.post(
        [socket = socket_, reply = replies_.bind(std::move(on_connected))] { reply(socket->connect()); });
  }
  void write(std::string bytes) override {
    loop_.post([socket = socket_, bytes = std::move(bytes)] { socket->write(bytes); });
  }
  void read(ReadHandler on_read) override {
    loop_.add_reader({socket_, replies_.bind(std::move(on_read)), std::exchange(wants_head_, false)});
  }

 private:
  SelectLoop& loop_;
  SharedSocket socket_;
  bool wants_head_ = true;
  TaskScope replies_;
};

class BlockingSelectModel final : public NetworkModel {
 public:
  explicit BlockingSelectModel(boost::asio::io_context& io) : io_(io) {}

  std::unique_ptr<Socket> make_socket(Route route) override {
    return std::make_unique<SelectedSocket>(io_, loop_, std::move(route));
  }
  bool keeps_connections() const override { return false; }

 private:
  boost::asio::io_context& io_;
  SelectLoop loop_;
};

}  // namespace

std::unique_ptr<NetworkModel> make_blocking_select_model(boost::asio::io_context& io) {
  return std::make_unique<BlockingSelectModel>(io);
}

}  // namespace bulkhead
