// The most memory that a process and its descendants have held together, since they started.
//
// A thread of its own reads their PSS. Samples alone would miss a short spike, so each sample also reads, and
// then resets, the kernel's high-water mark of each process: VmHWM and clear_refs in proc(5). Spikes that
// fall between the same two samples are added up, so the peak errs upwards.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <thread>

#include "common/result.h"

namespace bulkhead::experiments {

// Its methods belong to the thread that makes it.
class PeakMemory {
 public:
  explicit PeakMemory(int root_pid) : root_pid_(root_pid) {}

  void start_sampling();
  // The high-water marks go on rising, for the next call of read_mib().
  void stop_sampling();

  // Takes a sample now. A process takes its mark with it, so call this before anything that may end one.
  Result<double> read_mib();

 private:
  // These two are called with the mutex held.
  Status take_sample();
  std::uint64_t spike_kib_of(int pid);

  const int root_pid_;
  std::mutex mutex_;
  std::condition_variable_any pause_;
  std::uint64_t peak_kib_ = 0;
  std::map<int, std::uint64_t> stuck_marks_kib_;  // By process, if the kernel refused to reset the mark.
  std::jthread sampler_;                          // Last, so that it ends first.
};

}  // namespace bulkhead::experiments
