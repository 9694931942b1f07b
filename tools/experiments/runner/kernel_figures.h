// What the kernel says of a browser's processes, read in the same way for any browser. Calls block; any
// thread.
#pragma once

#include <sys/types.h>

#include <optional>

#include "common/result.h"

namespace bulkhead::experiments {

Result<double> pss_mib_of(pid_t pid);

// With all of its descendants.
Result<double> total_pss_mib(pid_t root);

// Zero for a process that has gone.
int thread_count(pid_t pid);
double cpu_ms_of(pid_t pid);

// What could be taken without swapping, within our control group's limit.
double available_memory_mib();

}  // namespace bulkhead::experiments
