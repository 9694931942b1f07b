// The ways of passing messages between two processes that the benchmark compares, behind one blocking
// interface. A failure throws. Each process has one thread.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

namespace bulkhead::bench {

// The first byte of a message that its reader is to send back.
inline constexpr char kEchoMark = '!';

class Link {
 public:
  virtual ~Link() = default;

  virtual void send(const std::string& message) = 0;

  // Reads messages, each in full, up to one that starts with kEchoMark. Gives its size.
  virtual std::size_t receive_marked() = 0;

  // Sends that message back.
  virtual void return_marked() = 0;
};

// Made before a fork. Each of the two processes calls it once, for its own end.
using LinkOpener = std::function<std::unique_ptr<Link>(bool is_parent)>;

LinkOpener prepare_channel(std::size_t message_size);
LinkOpener prepare_socket(std::size_t message_size);
LinkOpener prepare_boost_queue(std::size_t message_size);

}  // namespace bulkhead::bench
