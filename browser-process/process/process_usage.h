// What processes cost, by the kernel's account, so that it is right for a hung or a lying renderer too.
#pragma once

#include <cstdint>
#include <map>
#include <stop_token>
#include <vector>

#include "common/process_stats.h"

namespace bulkhead {

struct ProcessUsage {
  ProcessMemory memory;
  double cpu_percent = 0;    // Of one core, while it was being measured.
  std::uint64_t cpu_ms = 0;  // Since it started, with the threads that have ended.
  std::vector<ThreadUsage> threads;
};

// Blocks for a tenth of a second or more, so keep it off the ui thread. A process that has gone is left out.
std::map<int, ProcessUsage> measure_processes(const std::vector<int>& pids, const std::stop_token& stop);

}  // namespace bulkhead
