#include "ipc/transport.h"

#include <thread>
#include <vector>

namespace bulkhead::ipc {
namespace {

std::span<std::byte> half_of(const SharedRegion& region, bool first) {
  const std::size_t size = region.bytes().size() / 2;
  return region.bytes().subspan(first ? 0 : size, size);
}

// It yields because the peer may be waiting to run on this core. If an unrelated thread takes the core for
// long instead, the polling window has passed by the time that we run again, and polling stops.
bool should_look_again(Polling& polling) {
  if (polling.is_under_way()) std::this_thread::yield();
  return polling.should_look_again(SteadyClock().now());
}

void end_wait(Polling& polling) {
  if (polling.is_waiting()) polling.on_success(SteadyClock().now());
}

Error corrupt_queue() {
  return fail("the message queue is corrupt");
}

Error over_the_limit(std::size_t size) {
  return fail("a message of {} bytes is over the limit", size);
}

}  // namespace

Result<Transport> Transport::open(Endpoint endpoint) {
  Result<SharedRegion> memory = SharedRegion::map(endpoint.memory);
  if (!memory) return memory.error();
  if (memory->bytes().size() % kSmallQueueBytes != 0) return fail("a channel's memory has the wrong size");
  return Transport(std::move(*memory), std::move(endpoint.socket), endpoint.is_first);
}

Transport::Transport(SharedRegion memory, UniqueFd socket, bool is_first)
    : memory_(std::move(memory)),
      socket_(std::move(socket)),
      writer_(half_of(memory_, is_first)),
      reader_(half_of(memory_, !is_first)) {}

bool Transport::overflows(const Packet& packet) const {
  return sizeof(Envelope) + packet.size() > writer_.largest_record();
}

// A record with descriptors is padded to half the queue. So at most two are ever in flight, which bounds the
// descriptors that a slow reader ties up, and lets two overflow regions take turns.
std::size_t Transport::record_size(const Packet& packet) const {
  return overflows(packet) || !packet.descriptors.empty() ? writer_.largest_record()
                                                          : sizeof(Envelope) + packet.size();
}

Result<bool> Transport::has_room(std::size_t size) {
  QueueStatus room = writer_.check_room(size);
  if (room == QueueStatus::would_block) {
    writer_.request_wake_up();
    room = writer_.check_room(size);
  }
  if (room == QueueStatus::corrupt) return corrupt_queue();
  return room == QueueStatus::ok;
}

Result<bool> Transport::send_descriptors(const Packet& packet) {
  std::vector<int> descriptors;
  descriptors.reserve(packet.descriptors.size() + 1);
  for (const UniqueFd& descriptor : packet.descriptors) {
    descriptors.push_back(descriptor.get());
  }
  if (!overflows(packet)) return socket_.send_descriptors(descriptors);

  const Result<int> region = outgoing_overflow_.fill(packet);
  if (!region) return region.error();
  descriptors.push_back(*region);
  Result<bool> sent = socket_.send_descriptors(descriptors);
  if (sent && *sent) outgoing_overflow_.on_sent();
  return sent;
}

Result<bool> Transport::try_send(const Packet& packet) {
  BULKHEAD_CHECK(packet.descriptors.size() <= kMostDescriptors);
  if (packet.size() > kLargestPacket) return over_the_limit(packet.size());
  const std::size_t size = record_size(packet);
  if (Result<bool> room = has_room(size); !room || !*room) return room;

  const Envelope envelope{
      static_cast<std::uint32_t>(packet.bytes.size()), static_cast<std::uint32_t>(packet.long_text.size()),
      static_cast<std::uint16_t>(packet.descriptors.size()), static_cast<std::uint16_t>(overflows(packet))};
  if (overflows(packet) || !packet.descriptors.empty()) {
    if (Result<bool> sent = send_descriptors(packet); !sent || !*sent) return sent;
  }
  const std::string_view head(reinterpret_cast<const char*>(&envelope), sizeof envelope);
  const QueueStatus written = overflows(packet) ? writer_.write({head}, size)
                                                : writer_.write({head, packet.bytes, packet.long_text}, size);
  if (written != QueueStatus::ok) return corrupt_queue();
  end_wait(polling_for_room_);
  if (writer_.take_wake_up_request()) socket_.wake_peer();
  return true;
}

Status Transport::unpack(SharedBytes& record, Packet& packet) {
  if (record.size() < sizeof(Envelope)) return corrupt_queue();
  const auto envelope = record.take<Envelope>();
  const std::size_t size = std::size_t{envelope.byte_count} + envelope.long_text_size;
  if (size > kLargestPacket) return over_the_limit(size);
  if (envelope.descriptor_count > kMostDescriptors) return corrupt_queue();

  packet.descriptors.clear();
  if (const std::size_t count = envelope.descriptor_count + (envelope.has_overflowed != 0 ? 1 : 0);
      count > 0) {
    Result<std::vector<UniqueFd>> descriptors = socket_.take_descriptors(count);
    if (!descriptors) return descriptors.error();
    packet.descriptors = std::move(*descriptors);
  }
  if (envelope.has_overflowed != 0) {
    const Result<SharedBytes> region = incoming_overflow_.contents_of(packet.descriptors.back());
    if (!region) return region.error();
    record = *region;
    packet.descriptors.pop_back();
  }
  if (size > record.size()) return corrupt_queue();
  record.take(packet.bytes, envelope.byte_count);
  record.take(packet.long_text, envelope.long_text_size);
  return {};
}

Result<bool> Transport::try_receive(Packet& packet) {
  SharedBytes record;
  const QueueStatus status = reader_.peek(record);
  if (status == QueueStatus::would_block) return false;
  if (status == QueueStatus::corrupt) return corrupt_queue();
  if (const Status unpacked = unpack(record, packet); !unpacked) return unpacked.error();

  reader_.pop();  // Only now, since the writer may then fill the overflow region again.
  if (reader_.take_wake_up_request()) socket_.wake_peer();
  end_wait(polling_for_packets_);
  return true;
}

void Transport::release_overflow() {
  outgoing_overflow_ = {};
  incoming_overflow_ = {};
}

void Transport::poll_for_room(const Packet& packet) {
  while (writer_.check_room(record_size(packet)) == QueueStatus::would_block) {
    if (!should_look_again(polling_for_room_)) return;
  }
}

bool Transport::prepare_to_sleep() {
  return !should_look_again(polling_for_packets_) && reader_.request_wake_up();
}

Status Transport::sleep() {
  if (socket_.peer_is_gone()) return fail("the other process is gone");
  socket_.wait();
  return socket_.drain();
}

Status Transport::send_waiting(const Packet& packet) {
  while (true) {
    const Result<bool> sent = try_send(packet);
    if (!sent) return sent.error();
    if (*sent) return {};
    if (Status woken = sleep(); !woken) return woken;
  }
}

Result<Packet> Transport::receive_waiting() {
  while (true) {
    Packet packet;
    const Result<bool> received = try_receive(packet);
    if (!received) return received.error();
    if (*received) return packet;
    if (!prepare_to_sleep()) continue;
    if (const Status woken = sleep(); !woken) return woken.error();
  }
}

}  // namespace bulkhead::ipc
