// Tests wait for a condition. They let a length of time pass only where time is what they test: a time-out, a
// rate, or that nothing happens.
#pragma once

#include <chrono>
#include <thread>

#include "common/clock.h"

namespace bulkhead::test {

// Only a failing test waits this long, so it is generous enough for a loaded machine.
inline constexpr std::chrono::seconds kTestPatience(45);

// Asks `condition` until it holds. False if it never did.
template <typename Condition>
[[nodiscard]] bool wait_until(Condition condition) {
  const TimePoint deadline = SteadyClock().now() + kTestPatience;
  while (!condition()) {
    if (SteadyClock().now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

}  // namespace bulkhead::test
