// A message in its encoded form.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/unique_fd.h"

namespace bulkhead::ipc {

// Bounds what a peer can make us allocate. Senders of a page's data stay below it by limits of their own.
inline constexpr std::size_t kLargestPacket = std::size_t{64} << 20;
inline constexpr std::size_t kMostDescriptors = 15;

struct Packet {
  std::string bytes;
  std::vector<UniqueFd> descriptors;
};

}  // namespace bulkhead::ipc
