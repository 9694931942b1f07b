#include "browser-process/lifecycle/memory_monitor.h"

#include <algorithm>
#include <utility>

#include "common/process_stats.h"
#include "common/thread.h"

namespace bulkhead {
namespace {

// A page that is loading takes a few MiB in the first. The second keeps 100 quiet tabs under 1% of a core.
constexpr auto kUrgentPause = std::chrono::milliseconds(15);
constexpr auto kQuietPause = std::chrono::milliseconds(750);

constexpr std::uint64_t kChangeWorthMeasuringKib = 256;

// A process's share of a page also changes when it writes to one of the zygote's, and when others come and
// go.
constexpr int kRefreshedEachRound = 2;

struct Reading {
  std::uint64_t resident_kib = 0;
  std::uint64_t pss_kib = 0;
  std::uint64_t round = 0;
};

std::map<int, Reading> read_again(const std::vector<int>& pids, const std::map<int, Reading>& before,
                                  std::uint64_t round) {
  std::map<int, Reading> readings;
  const auto measure = [&](int pid, std::uint64_t resident_kib) {
    readings[pid] = {resident_kib, memory_of(pid).value_or(ProcessMemory()).pss_kib, round};
  };
  for (const int pid : pids) {
    const std::uint64_t resident = resident_kib_of(pid).value_or(0);
    const auto old = before.find(pid);
    const bool has_moved = old == before.end() || std::max(resident, old->second.resident_kib) -
                                                          std::min(resident, old->second.resident_kib) >
                                                      kChangeWorthMeasuringKib;
    has_moved ? measure(pid, resident) : void(readings.insert(*old));
  }
  for (int count = 0; count < kRefreshedEachRound; ++count) {
    const auto stalest =
        std::ranges::min_element(readings, {}, [](const auto& each) { return each.second.round; });
    if (stalest->second.round != round) measure(stalest->first, stalest->second.resident_kib);
  }
  return readings;
}

}  // namespace

MemoryMonitor::MemoryMonitor(std::function<void(MemorySample)> on_sample)
    : on_sample_(std::move(on_sample)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void MemoryMonitor::request_sample(std::vector<int> pids, bool is_urgent) {
  const std::scoped_lock lock(mutex_);
  pids_ = std::move(pids);
  is_urgent_ |= is_urgent;
  requested_.notify_one();
}

void MemoryMonitor::run(const std::stop_token& stop) {
  set_thread_name("memory-monitor");
  std::map<int, Reading> readings;
  std::unique_lock lock(mutex_);
  for (std::uint64_t round = 1; requested_.wait(lock, stop, [this] { return !pids_.empty(); }); ++round) {
    requested_.wait_for(lock, stop, kUrgentPause, [] { return false; });
    requested_.wait_for(lock, stop, kQuietPause, [this] { return is_urgent_; });
    const std::vector<int> pids = std::exchange(pids_, {});
    is_urgent_ = false;
    lock.unlock();

    readings = read_again(pids, readings, round);
    MemorySample sample;
    for (const auto& [pid, reading] : readings) {
      sample.emplace(pid, reading.pss_kib);
    }
    on_sample_(std::move(sample));
    lock.lock();
  }
}

}  // namespace bulkhead
