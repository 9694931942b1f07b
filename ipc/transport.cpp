#include "ipc/transport.h"

#include <unistd.h>

#include <vector>

namespace bulkhead::ipc {
namespace {

constexpr std::uint8_t kBytesInRegion = 0x80;
constexpr std::uint8_t kDescriptorCount = 0x0f;
static_assert(kMostDescriptors <= kDescriptorCount);

std::span<std::byte> half_of(const SharedRegion& region, bool first) {
  const std::size_t size = region.bytes().size() / 2;
  return region.bytes().subspan(first ? 0 : size, size);
}

// The region is written and read through its descriptor: both ends copy anyway, and so neither pays for
// a mapping and its page faults.
Result<UniqueFd> write_region(const std::string& bytes) {
  Result<UniqueFd> region = SharedRegion::allocate("bulkhead-payload", bytes.size());
  if (region && ::pwrite(region->get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
    return system_error("fill shared memory");
  }
  return region;
}

Result<std::string> read_region(const UniqueFd& region) {
  const Result<std::size_t> size = SharedRegion::sealed_size(region);
  if (!size) return size.error();
  if (*size > kLargestPacket) return fail("a message of {} bytes is over the limit", *size);
  std::string bytes(*size, '\0');
  if (::pread(region.get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
    return system_error("read shared memory");
  }
  return bytes;
}

Error corrupt_queue() {
  return fail("the message queue is corrupt");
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

bool Transport::needs_region(const Packet& packet) const {
  return packet.bytes.size() >= writer_.largest_record();
}

// A record with descriptors is padded to half the queue. So at most two are ever in flight, which bounds the
// memory and descriptors that a slow reader ties up.
std::size_t Transport::record_size(const Packet& packet) const {
  return needs_region(packet) || !packet.descriptors.empty() ? writer_.largest_record()
                                                             : 1 + packet.bytes.size();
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

Result<bool> Transport::try_send(const Packet& packet) {
  BULKHEAD_CHECK(packet.descriptors.size() <= kMostDescriptors);
  if (packet.bytes.size() > kLargestPacket)
    return fail("a message of {} bytes is over the limit", packet.bytes.size());
  const bool in_region = needs_region(packet);
  const std::size_t size = record_size(packet);
  if (Result<bool> room = has_room(size); !room || !*room) return room;

  if (in_region || !packet.descriptors.empty()) {
    const Result<UniqueFd> region = in_region ? write_region(packet.bytes) : UniqueFd();
    if (!region) return region.error();
    std::vector<int> descriptors;
    descriptors.reserve(packet.descriptors.size() + 1);
    for (const UniqueFd& descriptor : packet.descriptors) {
      descriptors.push_back(descriptor.get());
    }
    if (in_region) descriptors.push_back(region->get());
    if (Result<bool> sent = socket_.send_descriptors(descriptors); !sent || !*sent) return sent;
  }

  record_.assign(1, static_cast<char>(packet.descriptors.size() | (in_region ? kBytesInRegion : 0)));
  if (!in_region) record_ += packet.bytes;
  if (writer_.write(record_, size) != QueueStatus::ok) return corrupt_queue();
  if (writer_.take_wake_up_request()) socket_.wake_peer();
  return true;
}

Result<std::optional<Packet>> Transport::try_receive() {
  const QueueStatus status = reader_.read(record_);
  if (status == QueueStatus::would_block) return std::optional<Packet>();
  if (status == QueueStatus::corrupt || record_.empty()) return corrupt_queue();
  if (reader_.take_wake_up_request()) socket_.wake_peer();
  polling_for_packets_.on_success();

  const auto flags = static_cast<std::uint8_t>(record_.front());
  const bool in_region = (flags & kBytesInRegion) != 0;
  Result<std::vector<UniqueFd>> descriptors =
      socket_.take_descriptors((flags & kDescriptorCount) + (in_region ? 1 : 0));
  if (!descriptors) return descriptors.error();
  if (!in_region) return std::optional(Packet{record_.substr(1), std::move(*descriptors)});

  Result<std::string> bytes = read_region(descriptors->back());
  if (!bytes) return bytes.error();
  descriptors->pop_back();
  return std::optional(Packet{std::move(*bytes), std::move(*descriptors)});
}

void Transport::poll_for_room(const Packet& packet) {
  while (writer_.check_room(record_size(packet)) == QueueStatus::would_block) {
    if (!polling_for_room_.should_look_again(SteadyClock().now())) return;
  }
  polling_for_room_.on_success();
}

bool Transport::prepare_to_sleep() {
  return !polling_for_packets_.should_look_again(SteadyClock().now()) && reader_.request_wake_up();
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
    Result<std::optional<Packet>> packet = try_receive();
    if (!packet) return packet.error();
    if (*packet) return std::move(**packet);
    if (!prepare_to_sleep()) continue;
    if (const Status woken = sleep(); !woken) return woken.error();
  }
}

}  // namespace bulkhead::ipc
