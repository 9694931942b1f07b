#include "tools/experiments/process-limit/peak_memory.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "common/file.h"
#include "common/numbers.h"
#include "common/process_stats.h"
#include "common/text.h"

namespace bulkhead::experiments {
namespace {

constexpr std::chrono::milliseconds kShortestPause(25);
// A process that ends loses what it took since the last sample.
constexpr std::chrono::milliseconds kLongestPause(250);

// Reading PSS walks every page table. Pausing this many times as long leaves the processor to the browser.
constexpr int kPausePerWork = 5;

// The kernel counts resident pages in batches, so a mark is only about this exact.
constexpr std::uint64_t kSmallestSpikeKib = 1024;

// Unlike the time that has passed, it does not grow while a busy browser keeps the sampler waiting.
Duration own_cpu_time() {
  return cpu_time_of(::getpid()).value_or(Duration::zero());
}

// From a line such as "VmHWM:   1024 kB". Zero if there is none.
std::uint64_t kib_in_status(std::string_view status, std::string_view label) {
  const std::size_t at = status.find(fmt::format("\n{}:", label));
  if (at == std::string_view::npos) return 0;
  const std::vector<std::string_view> words = split(status.substr(at, status.find('\n', at + 1) - at));
  return words.size() > 1 ? parse_number<std::uint64_t>(words[1]).value_or(0) : 0;
}

}  // namespace

void PeakMemory::start_sampling() {
  sampler_ = std::jthread([this](const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
      const Duration used_before = own_cpu_time();
      std::ignore = take_sample();  // A failure that lasts shows in read_mib().
      const Duration pause =
          std::clamp<Duration>(kPausePerWork * (own_cpu_time() - used_before), kShortestPause, kLongestPause);
      pause_.wait_for(lock, stop, pause, [] { return false; });
    }
  });
}

void PeakMemory::stop_sampling() {
  sampler_ = {};
}

Result<double> PeakMemory::read_mib() {
  const std::scoped_lock lock(mutex_);
  if (const Status taken = take_sample(); !taken) return taken.error();
  return static_cast<double>(peak_kib_) / 1024;
}

Status PeakMemory::take_sample() {
  std::uint64_t total_kib = 0;
  for (const int pid : process_tree(root_pid_)) {
    // The mark is read first, so memory that is freed between the two reads counts in the next sample, and
    // not twice in this one.
    const std::uint64_t spike_kib = spike_kib_of(pid);
    const std::optional<ProcessMemory> memory = memory_of(pid);
    // To leave out a process that has memory would pass for a saving.
    if (!memory && resident_kib_of(pid).value_or(0) > 0)
      return fail("the memory of process {} cannot be read", pid);
    total_kib += spike_kib + memory.value_or(ProcessMemory{}).pss_kib;
  }
  peak_kib_ = std::max(peak_kib_, total_kib);
  return {};
}

// How much more the process held, at some time since the last sample, than it holds now.
std::uint64_t PeakMemory::spike_kib_of(int pid) {
  const Result<std::string> status = read_file(fmt::format("/proc/{}/status", pid));
  if (!status) return 0;
  const std::uint64_t mark_kib = kib_in_status(*status, "VmHWM");
  const std::uint64_t resident_kib = kib_in_status(*status, "VmRSS");
  if (mark_kib < resident_kib + kSmallestSpikeKib) return 0;
  const bool was_reset = bool(write_file(fmt::format("/proc/{}/clear_refs", pid), "5"));
  const bool is_new = was_reset || std::exchange(stuck_marks_kib_[pid], mark_kib) != mark_kib;
  return is_new ? mark_kib - resident_kib : 0;
}

}  // namespace bulkhead::experiments
