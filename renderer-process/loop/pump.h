// What an event loop needs from the world: the time, incoming messages, and a way to sleep. Tests supply
// their own.
#pragma once

#include <optional>

#include "common/clock.h"

namespace bulkhead::loop {

class Pump : public Clock {
 public:
  // Takes in what has arrived from other threads and processes, which may post tasks. It runs no script.
  virtual void poll() = 0;

  // Like poll(), but first sleeps until something arrives or the deadline passes.
  virtual void wait(std::optional<TimePoint> deadline) = 0;
};

}  // namespace bulkhead::loop
