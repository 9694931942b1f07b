#include "ipc/signal_socket.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "ipc/packet.h"

namespace bulkhead::ipc {
namespace {

// A packet's own descriptors, and one for its bytes if they are large.
constexpr std::size_t kDescriptorsPerDatagram = kMostDescriptors + 1;

// An honest peer has at most two packets' worth in flight (see Transport).
constexpr std::size_t kMostUnclaimedDescriptors = 4 * kDescriptorsPerDatagram;

// Bounds one drain, so that a peer that never stops sending cannot hold the thread.
constexpr int kDatagramsPerDrain = 32;

// One byte, with room for descriptors beside it.
struct Datagram {
  Datagram() = default;
  Datagram(const Datagram&) = delete;

  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(kDescriptorsPerDatagram * sizeof(int))> control{};
  msghdr header{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
};

}  // namespace

void SignalSocket::wake_peer() {
  // Failure is harmless: a full socket wakes the peer as well, and a closed one is noticed by drain().
  const char byte = 0;
  ::send(fd(), &byte, 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

Result<bool> SignalSocket::send_descriptors(std::span<const int> descriptors) {
  BULKHEAD_CHECK(descriptors.size() <= kDescriptorsPerDatagram);
  Datagram datagram;
  cmsghdr* rights = CMSG_FIRSTHDR(&datagram.header);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(descriptors.size_bytes());
  std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
  datagram.header.msg_controllen = CMSG_SPACE(descriptors.size_bytes());

  if (::sendmsg(fd(), &datagram.header, MSG_DONTWAIT | MSG_NOSIGNAL) == 1) return true;
  if (errno == EAGAIN || errno == EPIPE || errno == ECONNRESET) return false;
  return system_error("send a descriptor");
}

Result<bool> SignalSocket::receive_one() {
  Datagram datagram;
  const ssize_t size = ::recvmsg(fd(), &datagram.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
  // A reset is reported once, ahead of whatever the peer sent before it went.
  if (size < 0 && errno == ECONNRESET) return true;
  if (size < 0 && errno == EAGAIN) return false;
  if (size < 0) return system_error("read a channel's socket");

  for (cmsghdr* part = CMSG_FIRSTHDR(&datagram.header); part != nullptr;
       part = CMSG_NXTHDR(&datagram.header, part)) {
    if (part->cmsg_level != SOL_SOCKET || part->cmsg_type != SCM_RIGHTS) continue;
    for (std::size_t at = 0; CMSG_LEN(at) < part->cmsg_len; at += sizeof(int)) {
      int descriptor = -1;
      std::memcpy(&descriptor, CMSG_DATA(part) + at, sizeof descriptor);
      received_.emplace_back(descriptor);
    }
  }
  if ((datagram.header.msg_flags & MSG_CTRUNC) != 0)
    return fail("cannot receive a descriptor: too many are open");
  if (received_.size() > kMostUnclaimedDescriptors)
    return fail("the peer sent descriptors that no message names");
  if (size == 0) peer_is_gone_ = true;
  return !peer_is_gone_;
}

Status SignalSocket::drain() {
  for (int i = 0; i < kDatagramsPerDrain; ++i) {
    const Result<bool> received = receive_one();
    if (!received) return received.error();
    if (!*received) break;
  }
  return {};
}

Result<std::vector<UniqueFd>> SignalSocket::take_descriptors(std::size_t count) {
  // The budget is more datagrams than a socket buffer holds, so only a peer that floods us exhausts it.
  for (int budget = 4096; received_.size() < count; --budget) {
    const Result<bool> received = receive_one();
    if (!received) return received.error();
    if (!*received || budget == 0) return fail("a message names a descriptor that was not sent");
  }
  std::vector<UniqueFd> taken;
  for (; taken.size() < count; received_.pop_front()) {
    taken.push_back(std::move(received_.front()));
  }
  return taken;
}

void SignalSocket::wait() const {
  pollfd watched{.fd = fd(), .events = POLLIN};
  ::poll(&watched, 1, -1);
}

}  // namespace bulkhead::ipc
