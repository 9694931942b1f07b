#include "common/durations.h"

#include <map>

#include "common/numbers.h"

namespace bulkhead {

Result<Duration> parse_duration(std::string_view text) {
  using Seconds = std::chrono::duration<double>;
  constexpr std::chrono::hours kLongest(10'000);  // Far from overflowing a clock that it is added to.
  const std::map<std::string_view, double> seconds_in{{"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}};

  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> count = parse_number<double>(text.substr(0, digits));
  const auto unit = seconds_in.find(text.substr(digits));
  if (!count || unit == seconds_in.end()) return fail("\"{}\" is not a duration, such as 500ms or 30s", text);

  const Seconds length(*count * unit->second);
  if (length < std::chrono::milliseconds(1) || length > kLongest) {
    return fail("{} is not between 1ms and {}h", text, kLongest.count());
  }
  return std::chrono::round<Duration>(length);
}

std::string format_duration(Duration duration) {
  const double milliseconds = to_milliseconds(duration);
  return milliseconds < 1000 ? fmt::format("{:g}ms", milliseconds)
                             : fmt::format("{:g}s", milliseconds / 1000);
}

}  // namespace bulkhead
