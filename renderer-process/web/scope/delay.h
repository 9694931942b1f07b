#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "common/clock.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::web {

// About 25 days. A longer delay is cut to this, which keeps the clock's arithmetic from overflowing.
inline constexpr double kLongestDelayMs = std::numeric_limits<std::int32_t>::max();

// A delay for an API that refuses a bad one with a TypeError, as setTimeout does not.
inline Duration checked_delay(double milliseconds) {
  if (!std::isfinite(milliseconds) || milliseconds <= -1) throw js::type_error("the delay is out of range");
  return std::chrono::milliseconds(static_cast<std::int64_t>(std::min(milliseconds, kLongestDelayMs)));
}

}  // namespace bulkhead::web
