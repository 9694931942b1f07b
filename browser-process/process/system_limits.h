// How many renderers this machine allows. Any thread.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bulkhead {

// Chromium's rule: half of the memory, at 85 MiB a renderer, and at least 3.
std::size_t process_limit_for_memory(std::uint64_t bytes);

// For the RAM, or for the control group's limit if that is lower.
std::size_t default_process_limit();

}  // namespace bulkhead
