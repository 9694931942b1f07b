// The product's own Channel, with its codec and Asio. The parent sends as a renderer does, and the child as
// the browser does.
#include <boost/asio/io_context.hpp>

#include <stdexcept>

#include "ipc/channel.h"
#include "tools/bench/channel/link.h"

namespace bulkhead::bench {
namespace {

struct Payload {
  std::string bytes;
};

using Talk = std::variant<Payload>;
using TalkChannel = ipc::Channel<Talk, Talk>;

template <typename T>
T value_or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

class ChannelLink final : public Link {
 public:
  ChannelLink(ipc::Endpoint endpoint, ipc::WhenFull when_full)
      : channel_(value_or_throw(TalkChannel::open(
            io_, std::move(endpoint), when_full, [this](Talk talk) { hear(std::get<Payload>(talk).bytes); },
            [](const std::optional<Error>& fault) {
              throw std::runtime_error(fault ? fault->message : "the channel closed");
            }))) {}

  void send(const std::string& message) override { channel_.send(Payload{message}); }

  std::size_t receive_marked() override {
    while (!std::exchange(has_marked_, false)) {
      io_.run_one();
    }
    return marked_.size();
  }

  void return_marked() override { channel_.send(Payload{std::move(marked_)}); }

 private:
  void hear(std::string& message) {
    if (message.front() != kEchoMark) return;
    marked_ = std::move(message);
    has_marked_ = true;
  }

  boost::asio::io_context io_;
  TalkChannel channel_;
  std::string marked_;
  bool has_marked_ = false;
};

}  // namespace

LinkOpener prepare_channel(std::size_t /*message_size*/) {
  auto ends = std::make_shared<std::pair<ipc::Endpoint, ipc::Endpoint>>(
      value_or_throw(ipc::make_endpoints(ipc::kStreamQueueBytes)));
  return [ends](bool is_parent) {
    auto [first, second] = std::move(*ends);
    return is_parent ? std::make_unique<ChannelLink>(std::move(first), ipc::WhenFull::wait)
                     : std::make_unique<ChannelLink>(std::move(second), ipc::WhenFull::buffer);
  };
}

}  // namespace bulkhead::bench
