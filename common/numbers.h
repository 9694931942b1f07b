// Numbers from text. Any thread.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace bulkhead {

// None unless the whole of `text` is a decimal number that fits.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const std::from_chars_result parsed = std::from_chars(text.begin(), text.end(), number);
  if (parsed.ec != std::errc{} || parsed.ptr != text.end()) return std::nullopt;
  return number;
}

}  // namespace bulkhead
