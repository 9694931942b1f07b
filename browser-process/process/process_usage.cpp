#include "browser-process/process/process_usage.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <thread>

#include "common/clock.h"

namespace bulkhead {
namespace {

// Long enough to span many of the scheduler's time slices, and too short for a person to mind.
constexpr auto kCpuWindow = std::chrono::milliseconds(100);

struct CpuSample {
  TimePoint taken;
  Duration used;
};

std::optional<CpuSample> sample_cpu(int pid) {
  const std::optional<Duration> used = cpu_time_of(pid);
  return used ? std::optional(CpuSample{SteadyClock().now(), *used}) : std::nullopt;
}

std::map<int, ProcessUsage> measure_cpu(const std::vector<int>& pids) {
  std::map<int, CpuSample> before;
  for (const int pid : pids) {
    if (const std::optional<CpuSample> sample = sample_cpu(pid)) before.emplace(pid, *sample);
  }
  std::this_thread::sleep_for(kCpuWindow);

  std::map<int, ProcessUsage> usage;
  for (const auto& [pid, first] : before) {
    const std::optional<CpuSample> second = sample_cpu(pid);
    if (!second) continue;
    const double share =
        to_milliseconds(second->used - first.used) / to_milliseconds(second->taken - first.taken);
    usage[pid] = {.cpu_percent = std::round(share * 1000) / 10,
                  .cpu_ms = static_cast<std::uint64_t>(to_milliseconds(second->used))};
  }
  return usage;
}

}  // namespace

std::map<int, ProcessUsage> measure_processes(const std::vector<int>& pids, const std::stop_token& stop) {
  std::map<int, ProcessUsage> all = measure_cpu(pids);
  for (auto& [pid, usage] : all) {
    if (stop.stop_requested()) break;
    usage.threads = threads_of(pid);
    // The thread that measures is here only because of the measuring.
    std::erase_if(usage.threads, [own = ::gettid()](const ThreadUsage& thread) { return thread.tid == own; });
    usage.memory = memory_of(pid).value_or(ProcessMemory());
  }
  return all;
}

}  // namespace bulkhead
