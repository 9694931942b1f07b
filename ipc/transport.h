// Moves packets between two threads in different processes: a queue each way and a socket beside them.
// It belongs to one thread and knows no event loop; Channel adds that.
//
// A record is one byte of flags and then the packet's bytes. Bytes too large for the queue go in a shared
// region of their own, whose descriptor travels with the packet's.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/result.h"
#include "ipc/endpoint.h"
#include "ipc/message_queue.h"
#include "ipc/packet.h"
#include "ipc/polling.h"
#include "ipc/shared_region.h"
#include "ipc/signal_socket.h"

namespace bulkhead::ipc {

class Transport {
 public:
  static Result<Transport> open(Endpoint endpoint);

  // False if there is no room. The peer will then wake us when there is.
  Result<bool> try_send(const Packet& packet);

  // Nothing if no packet waits. An error means that the peer broke the protocol.
  Result<std::optional<Packet>> try_receive();

  // For threads that may block. They fail when the peer is gone.
  Status send_waiting(const Packet& packet);
  Result<Packet> receive_waiting();

  // For the same threads. Gives a peer that is reading a moment to make room.
  void poll_for_room(const Packet& packet);

  // Asks the peer for a wake-up at its next packet. False if one has come already, or is likely to at once.
  bool prepare_to_sleep();

  SignalSocket& socket() { return socket_; }

 private:
  Transport(SharedRegion memory, UniqueFd socket, bool is_first);

  bool needs_region(const Packet& packet) const;
  std::size_t record_size(const Packet& packet) const;
  Result<bool> has_room(std::size_t size);
  Status sleep();

  SharedRegion memory_;
  SignalSocket socket_;
  QueueWriter writer_;
  QueueReader reader_;
  Polling polling_for_packets_;
  Polling polling_for_room_;
  std::string record_;  // Kept for its capacity.
};

}  // namespace bulkhead::ipc
