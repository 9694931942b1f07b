// Amounts of memory as users write them: 512M, 1.5G, 300 MiB. Any thread.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/result.h"

namespace bulkhead {

// In KiB. It is more than zero.
Result<std::uint64_t> parse_memory_size(std::string_view text);

// Such as "1.5 MiB".
std::string format_mebibytes(std::uint64_t kib);

}  // namespace bulkhead
