#include "browser-process/process/process_usage.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <optional>
#include <thread>

#include "common/clock.h"
#include "common/file.h"
#include "common/numbers.h"
#include "common/text.h"

namespace bulkhead {
namespace {

// Long enough to span many of the scheduler's time slices, and too short for a person to mind.
constexpr auto kCpuWindow = std::chrono::milliseconds(100);

struct CpuSample {
  TimePoint taken;
  Duration used;
};

std::optional<CpuSample> sample_cpu(int pid) {
  clockid_t clock{};
  timespec used{};
  if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &used) != 0) return std::nullopt;
  return CpuSample{SteadyClock().now(),
                   std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec)};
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

// The formats of both files are in proc(5).
void add_memory(ProcessUsage& usage, std::string_view smaps_rollup) {
  for (const std::string_view line : split(smaps_rollup, "\n")) {
    const std::vector<std::string_view> words = split(line);
    if (words.size() < 2) continue;
    const std::uint64_t kib = parse_number<std::uint64_t>(words[1]).value_or(0);
    if (words[0] == "Pss:") usage.pss_kib = kib;
    if (words[0] == "Private_Clean:" || words[0] == "Private_Dirty:") usage.private_kib += kib;
  }
}

std::optional<ThreadUsage> parse_thread_stat(std::string_view stat) {
  // A thread chooses its own name, which may hold spaces and brackets.
  const std::size_t open = stat.find(" (");
  const std::size_t close = stat.rfind(')');
  if (open == std::string_view::npos || close == std::string_view::npos) return std::nullopt;

  constexpr std::size_t kUserTicks = 11;  // Counted from the field after the name.
  constexpr std::size_t kSystemTicks = 12;
  const std::vector<std::string_view> fields = split(stat.substr(close + 1));
  if (fields.size() <= kSystemTicks) return std::nullopt;
  const std::uint64_t ticks = parse_number<std::uint64_t>(fields[kUserTicks]).value_or(0) +
                              parse_number<std::uint64_t>(fields[kSystemTicks]).value_or(0);
  return ThreadUsage{.tid = parse_number<int>(stat.substr(0, open)).value_or(0),
                     .name = std::string(stat.substr(open + 2, close - open - 2)),
                     .cpu_ms = ticks * 1000 / ::sysconf(_SC_CLK_TCK)};
}

std::vector<ThreadUsage> read_threads(int pid) {
  std::vector<ThreadUsage> threads;
  std::error_code gone;
  for (std::filesystem::directory_iterator task(fmt::format("/proc/{}/task", pid), gone);
       task != std::filesystem::directory_iterator(); task.increment(gone)) {
    const Result<std::string> stat = read_file(task->path() / "stat");
    std::optional<ThreadUsage> thread = stat ? parse_thread_stat(*stat) : std::nullopt;
    // The thread that measures is here only because of the measuring.
    if (thread && thread->tid != ::gettid()) threads.push_back(std::move(*thread));
  }
  return threads;
}

}  // namespace

std::map<int, ProcessUsage> measure_processes(const std::vector<int>& pids, const std::stop_token& stop) {
  std::map<int, ProcessUsage> all = measure_cpu(pids);
  for (auto& [pid, usage] : all) {
    if (stop.stop_requested()) break;
    usage.threads = read_threads(pid);
    if (const Result<std::string> memory = read_file(fmt::format("/proc/{}/smaps_rollup", pid))) {
      add_memory(usage, *memory);
    }
  }
  return all;
}

}  // namespace bulkhead
