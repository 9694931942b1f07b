// Dates in headers and cookies. Any thread.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

namespace bulkhead {

using WallTime = std::chrono::sys_seconds;

inline WallTime wall_time_now() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

// The lenient reading that cookies need, which covers HTTP's three formats too:
// https://www.rfc-editor.org/rfc/rfc6265#section-5.1.1
std::optional<WallTime> parse_http_date(std::string_view text);

// A whole number of seconds, perhaps negative, held to about 68 years either way.
std::optional<std::chrono::seconds> parse_seconds(std::string_view text);

}  // namespace bulkhead
