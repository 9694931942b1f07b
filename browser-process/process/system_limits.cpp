#include "browser-process/process/system_limits.h"

#include <algorithm>

#include "common/system_resources.h"

namespace bulkhead {

std::size_t process_limit_for_memory(std::uint64_t bytes) {
  constexpr std::uint64_t kBytesPerRenderer = std::uint64_t{85} << 20;
  constexpr std::uint64_t kLowestLimit = 3;
  return std::max(bytes / 2 / kBytesPerRenderer, kLowestLimit);
}

std::size_t default_process_limit() {
  return process_limit_for_memory(usable_memory_bytes());
}

}  // namespace bulkhead
