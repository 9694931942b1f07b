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
  std::string long_text;  // One of the message's strings, moved here whole to save copying it at each end.

  std::size_t size() const { return bytes.size() + long_text.size(); }

  // Keeps the memory that the next packet is likely to need, and no more.
  void clear() {
    constexpr std::size_t kUsualSize = 1024;
    if (bytes.capacity() > kUsualSize) std::string().swap(bytes);
    if (!long_text.empty()) std::string().swap(long_text);
    bytes.clear();
    descriptors.clear();
  }
};

}  // namespace bulkhead::ipc
