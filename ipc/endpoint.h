// One end of a channel before it is opened. It can be moved to another thread, or sent in a message.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "common/result.h"
#include "common/unique_fd.h"

namespace bulkhead::ipc {

struct Endpoint {
  UniqueFd memory;  // Both queues.
  UniqueFd socket;  // Wake-ups and descriptors.
  bool is_first = false;
  std::uint32_t channel_number = 0;  // Names the channel in traces.
};

// Queues are small because there may be thousands. One that carries bodies needs the larger size.
inline constexpr std::size_t kSmallQueueBytes = std::size_t{8} << 10;
inline constexpr std::size_t kStreamQueueBytes = std::size_t{64} << 10;

// Only the browser can do this: a sandboxed process may not make sockets. Any thread.
Result<std::pair<Endpoint, Endpoint>> make_endpoints(std::size_t queue_bytes = kSmallQueueBytes);

}  // namespace bulkhead::ipc
