// A boost::interprocess::message_queue each way.
#include <boost/interprocess/ipc/message_queue.hpp>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "ipc/endpoint.h"
#include "tools/bench/channel/link.h"

namespace bulkhead::bench {
namespace {

using BoostQueue = boost::interprocess::message_queue;

// It has the room of the channel's queue, or else room for two messages.
std::shared_ptr<BoostQueue> make_boost_queue(std::size_t message_size) {
  const std::string name = fmt::format("bulkhead-bench-{}", ::getpid());
  const std::size_t capacity = std::max<std::size_t>(2, ipc::kStreamQueueBytes / message_size);
  auto queue =
      std::make_shared<BoostQueue>(boost::interprocess::create_only, name.c_str(), capacity, message_size);
  BoostQueue::remove(name.c_str());  // The child inherits the mapping, so nothing need stay in /dev/shm.
  return queue;
}

class BoostQueueLink final : public Link {
 public:
  BoostQueueLink(std::shared_ptr<BoostQueue> outgoing, std::shared_ptr<BoostQueue> incoming)
      : outgoing_(std::move(outgoing)),
        incoming_(std::move(incoming)),
        received_(incoming_->get_max_msg_size(), '\0') {}

  void send(const std::string& message) override { outgoing_->send(message.data(), message.size(), 0); }

  std::size_t receive_marked() override {
    BoostQueue::size_type size = 0;
    unsigned priority = 0;
    do {
      incoming_->receive(received_.data(), received_.size(), size, priority);
    } while (received_.front() != kEchoMark);
    return size;
  }

  void return_marked() override { send(received_); }

 private:
  std::shared_ptr<BoostQueue> outgoing_;
  std::shared_ptr<BoostQueue> incoming_;
  std::string received_;
};

}  // namespace

LinkOpener prepare_boost_queue(std::size_t message_size) {
  return [down = make_boost_queue(message_size), up = make_boost_queue(message_size)](bool is_parent) {
    return std::make_unique<BoostQueueLink>(is_parent ? down : up, is_parent ? up : down);
  };
}

}  // namespace bulkhead::bench
