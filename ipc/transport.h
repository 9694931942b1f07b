// Moves packets between two threads in different processes: a queue each way and a socket beside them.
// It belongs to one thread and knows no event loop; Channel adds that.
//
// A record is an Envelope and then the packet's contents. Contents too large for the queue go in an overflow
// region, whose descriptor travels with the packet's.
#pragma once

#include <cstdint>

#include "common/result.h"
#include "ipc/endpoint.h"
#include "ipc/message_queue.h"
#include "ipc/overflow.h"
#include "ipc/packet.h"
#include "ipc/polling.h"
#include "ipc/shared_region.h"
#include "ipc/signal_socket.h"

namespace bulkhead::ipc {

struct Envelope {
  std::uint32_t byte_count;
  std::uint32_t long_text_size;
  std::uint16_t descriptor_count;
  std::uint16_t has_overflowed;
};

class Transport {
 public:
  static Result<Transport> open(Endpoint endpoint);

  // False if there is no room. The peer will then wake us when there is.
  Result<bool> try_send(const Packet& packet);

  // False if no packet waits. An error means that the peer broke the protocol.
  Result<bool> try_receive(Packet& packet);

  // For threads that may block. They fail when the peer is gone.
  Status send_waiting(const Packet& packet);
  Result<Packet> receive_waiting();

  // For the same threads. Gives a peer that is reading a moment to make room.
  void poll_for_room(const Packet& packet);

  // Asks the peer for a wake-up at its next packet. False if one has come already, or is likely to at once.
  bool prepare_to_sleep();

  // Overflow regions are kept for the next large packet, until the owner decides that none is coming.
  bool holds_overflow() const { return !outgoing_overflow_.empty() || !incoming_overflow_.empty(); }
  void release_overflow();

  SignalSocket& socket() { return socket_; }

 private:
  Transport(SharedRegion memory, UniqueFd socket, bool is_first);

  bool overflows(const Packet& packet) const;
  std::size_t record_size(const Packet& packet) const;
  Result<bool> has_room(std::size_t size);
  Result<bool> send_descriptors(const Packet& packet);
  Status unpack(SharedBytes& record, Packet& packet);
  Status sleep();

  SharedRegion memory_;
  SignalSocket socket_;
  QueueWriter writer_;
  QueueReader reader_;
  Polling polling_for_packets_;
  Polling polling_for_room_;
  OverflowWriter outgoing_overflow_;
  OverflowReader incoming_overflow_;
};

}  // namespace bulkhead::ipc
