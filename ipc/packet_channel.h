// A Transport driven by its thread's io_context. It is the untyped half of Channel: use that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "common/result.h"
#include "ipc/endpoint.h"
#include "ipc/packet.h"

namespace boost::asio {
class io_context;
}

namespace bulkhead::ipc {

// What `send` does when the peer has not made room.
enum class WhenFull {
  buffer,  // A browser thread never waits. The backlog is bounded: a peer that overruns it is cut off.
  wait,    // A renderer waits: the browser always reads, and a script that never yields could not flush.
};

inline constexpr std::size_t kLargestBacklog = 2 * kLargestPacket;

// Called once, from the io_context. There is no `fault` if the peer just went away.
using CloseHandler = std::function<void(std::optional<Error> fault)>;

class PacketChannel {
 public:
  struct Incoming {
    Packet packet;
    std::uint64_t flow = 0;  // Ties the sending to the receiving in a trace.
  };
  using PacketHandler = std::function<Status(Incoming&)>;

  static Result<PacketChannel> open(boost::asio::io_context& io, Endpoint endpoint, WhenFull when_full,
                                    PacketHandler on_packet, CloseHandler on_close);

  PacketChannel(PacketChannel&&) noexcept = default;
  PacketChannel& operator=(PacketChannel&& other) noexcept;
  ~PacketChannel();

  // It takes the contents of a packet that has to wait.
  void send(Packet& packet, std::string_view name);
  std::optional<Incoming> wait_for(const std::function<bool(const Packet&)>& is_wanted);
  void when_drained(std::function<void()> callback);
  void set_paused(bool paused);
  std::size_t backlog_bytes() const;
  std::uint64_t message_count() const;

 private:
  class State;

  explicit PacketChannel(std::shared_ptr<State> state) : state_(std::move(state)) {}

  // Shared with pending handlers, so that a handler may destroy the channel.
  std::shared_ptr<State> state_;
};

}  // namespace bulkhead::ipc
