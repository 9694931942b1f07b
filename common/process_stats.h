// What the kernel says about a process, from the files that proc(5) describes. Calls block; any thread.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/clock.h"
#include "common/result.h"

namespace bulkhead {

struct ProcessMemory {
  std::uint64_t pss_kib = 0;  // Each shared page is divided among its users, so these add up.
  std::uint64_t private_kib = 0;
};

struct ThreadUsage {
  int tid = 0;
  std::string name;
  std::uint64_t cpu_ms = 0;
};

// False once it has ended, even if it has not been reaped.
bool is_process_running(int pid);
// Each of these is empty for a process that has gone.
std::optional<ProcessMemory> memory_of(int pid);
std::optional<std::uint64_t> resident_kib_of(
    int pid);                                  // It counts shared pages whole, and costs a hundredth as much.
std::optional<Duration> cpu_time_of(int pid);  // It includes the threads that have ended.
std::vector<ThreadUsage> threads_of(int pid);
std::size_t thread_count_of(int pid);  // Far cheaper than listing them.
std::vector<int> children_of(int pid);

// The process itself and all of its descendants, parents first.
std::vector<int> process_tree(int root);
// The PSS of that tree. It fails rather than leave out a running process, which would pass for a saving.
Result<std::uint64_t> tree_pss_kib(int root);

// Whether a debugger, or another tracer, is attached to the calling process.
bool is_being_traced();

// What could be allocated without swapping, within our control group's limit.
std::uint64_t available_memory_kib();

}  // namespace bulkhead
