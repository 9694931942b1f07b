#include "ipc/endpoint.h"

#include <fcntl.h>
#include <sys/socket.h>

#include <array>
#include <atomic>

#include "ipc/shared_region.h"

namespace bulkhead::ipc {

Result<std::pair<Endpoint, Endpoint>> make_endpoints(std::size_t queue_bytes) {
  static std::atomic<std::uint32_t> channels_made = 0;

  Result<UniqueFd> memory = SharedRegion::allocate("bulkhead-channel", 2 * queue_bytes);
  if (!memory) return memory.error();
  UniqueFd same_memory(::fcntl(memory->get(), F_DUPFD_CLOEXEC, 0));
  std::array<int, 2> sockets{};
  if (!same_memory || ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets.data()) != 0) {
    return system_error("make a channel");
  }
  const std::uint32_t number = ++channels_made;
  return std::pair{Endpoint{std::move(*memory), UniqueFd(sockets[0]), true, number},
                   Endpoint{std::move(same_memory), UniqueFd(sockets[1]), false, number}};
}

}  // namespace bulkhead::ipc
