// Measures the PSS of some processes again and again, on a thread of its own. It belongs to the ui thread.
//
// The kernel walks a process's page tables to find its PSS, but keeps a count of its resident pages. So each
// round reads every count, and the PSS only of the processes whose count has moved, and of a few others in
// turn.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace bulkhead {

using MemorySample = std::map<int, std::uint64_t>;  // KiB by pid.

class MemoryMonitor {
 public:
  // `on_sample` is called on the monitor's thread. Throws std::system_error if that cannot start.
  explicit MemoryMonitor(std::function<void(MemorySample)> on_sample);

  // Asks for one more sample: in a moment if things are changing, or else in a while.
  void request_sample(std::vector<int> pids, bool is_urgent);

 private:
  void run(const std::stop_token& stop);

  const std::function<void(MemorySample)> on_sample_;
  std::mutex mutex_;
  std::condition_variable_any requested_;
  std::vector<int> pids_;  // Empty once its sample has been begun.
  bool is_urgent_ = false;
  std::jthread thread_;
};

}  // namespace bulkhead
