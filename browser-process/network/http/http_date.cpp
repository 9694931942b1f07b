#include "browser-process/network/http/http_date.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "common/text.h"

namespace bulkhead {
namespace {

constexpr std::string_view kDateDelimiters = "\t !\"#$%&'()*+,-./;<=>?@[\\]^_`{|}~";

std::optional<int> leading_number(std::string_view word, std::ptrdiff_t least_digits,
                                  std::ptrdiff_t most_digits) {
  int number = 0;
  const std::ptrdiff_t digits = std::from_chars(word.begin(), word.end(), number).ptr - word.begin();
  return digits >= least_digits && digits <= most_digits ? std::optional(number) : std::nullopt;
}

std::optional<std::chrono::seconds> time_of_day(std::string_view word) {
  const std::vector<std::string_view> parts = split(word, ":");
  if (parts.size() != 3) return std::nullopt;
  std::chrono::seconds time{};
  for (const std::string_view part : parts) {
    const std::optional<int> number = leading_number(part, 1, 2);
    if (!number || *number > 59) return std::nullopt;
    time = time * 60 + std::chrono::seconds(*number);
  }
  return time < std::chrono::days(1) ? std::optional(time) : std::nullopt;
}

std::optional<int> month_number(std::string_view word) {
  static constexpr std::array<std::string_view, 12> kMonths{"jan", "feb", "mar", "apr", "may", "jun",
                                                            "jul", "aug", "sep", "oct", "nov", "dec"};
  const std::ptrdiff_t index =
      std::ranges::find(kMonths, to_ascii_lower(word.substr(0, 3))) - kMonths.begin();
  return index < std::ssize(kMonths) ? std::optional(static_cast<int>(index) + 1) : std::nullopt;
}

}  // namespace

std::optional<WallTime> parse_http_date(std::string_view text) {
  std::optional<std::chrono::seconds> time;
  std::optional<int> day;
  std::optional<int> month;
  std::optional<int> year;
  const auto fill = [](auto& part, auto found) { return !part && (part = found).has_value(); };
  for (const std::string_view word : split(text, kDateDelimiters)) {
    if (fill(time, time_of_day(word)) || fill(day, leading_number(word, 1, 2))) continue;
    if (!fill(month, month_number(word))) fill(year, leading_number(word, 2, 4));
  }
  if (!time || !day || !month || !year) return std::nullopt;
  if (*year < 100) *year += *year < 70 ? 2000 : 1900;
  const std::chrono::year_month_day date = std::chrono::year(*year) / *month / *day;
  if (!date.ok() || *year < 1601) return std::nullopt;
  return std::chrono::sys_days(date) + *time;
}

std::optional<std::chrono::seconds> parse_seconds(std::string_view text) {
  // A number that is out of range leaves this as it is.
  std::int32_t seconds = text.starts_with('-') ? -1 : std::numeric_limits<std::int32_t>::max();
  if (text.empty() || std::from_chars(text.begin(), text.end(), seconds).ptr != text.end())
    return std::nullopt;
  return std::chrono::seconds(seconds);
}

}  // namespace bulkhead
