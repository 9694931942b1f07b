// Tells on standard error how far a sweep has got: a bar on a terminal, and elsewhere a line for each run.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/clock.h"

namespace bulkhead::experiments {

class Progress {
 public:
  Progress(std::size_t done, std::size_t total);
  ~Progress();

  void start_run(std::string_view cell);
  void end_run(std::string_view failure);  // Empty if there was none.

 private:
  std::string time_left() const;
  void clear_bar() const;

  const std::size_t done_at_start_;
  const std::size_t total_;
  const TimePoint started_ = SteadyClock().now();
  const bool has_terminal_;
  std::size_t done_;
  std::string cell_;
};

}  // namespace bulkhead::experiments
