// A blocking Unix stream socket. Both ends know the size of the messages, so it pays for no framing.
#include <sys/socket.h>

#include <array>
#include <stdexcept>

#include "common/result.h"
#include "common/unique_fd.h"
#include "tools/bench/channel/link.h"

namespace bulkhead::bench {
namespace {

class SocketLink final : public Link {
 public:
  SocketLink(UniqueFd socket, std::size_t size) : socket_(std::move(socket)), received_(size, '\0') {}

  void send(const std::string& message) override {
    if (::send(socket_.get(), message.data(), message.size(), MSG_NOSIGNAL) != std::ssize(message)) {
      throw std::runtime_error(system_error("write to the socket").message);
    }
  }

  std::size_t receive_marked() override {
    do {
      if (::recv(socket_.get(), received_.data(), received_.size(), MSG_WAITALL) != std::ssize(received_)) {
        throw std::runtime_error("the socket closed");
      }
    } while (received_.front() != kEchoMark);
    return received_.size();
  }

  void return_marked() override { send(received_); }

 private:
  UniqueFd socket_;
  std::string received_;
};

}  // namespace

LinkOpener prepare_socket(std::size_t message_size) {
  std::array<int, 2> sockets{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) != 0) {
    throw std::runtime_error(system_error("make a socket").message);
  }
  auto ends = std::make_shared<std::pair<UniqueFd, UniqueFd>>(UniqueFd(sockets[0]), UniqueFd(sockets[1]));
  return [ends, message_size](bool is_parent) {
    auto [first, second] = std::move(*ends);
    return std::make_unique<SocketLink>(std::move(is_parent ? first : second), message_size);
  };
}

}  // namespace bulkhead::bench
