// Lengths of time as users write them: 500ms, 1.5s, 2m, 1h. Any thread.
#pragma once

#include <string>
#include <string_view>

#include "common/clock.h"
#include "common/result.h"

namespace bulkhead {

// It is more than zero.
Result<Duration> parse_duration(std::string_view text);

std::string format_duration(Duration duration);

}  // namespace bulkhead
