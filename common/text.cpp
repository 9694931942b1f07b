#include "common/text.h"

#include <fmt/core.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

#include "common/wtf8.h"

namespace bulkhead {

std::string to_ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    c = to_ascii_lower(c);
  }
  return lower;
}

std::string to_ascii_upper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) {
    c = to_ascii_upper(c);
  }
  return upper;
}

bool equals_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right,
                            [](char a, char b) { return to_ascii_lower(a) == to_ascii_lower(b); });
}

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kAsciiWhitespace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kAsciiWhitespace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  std::size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const std::size_t end = text.find_first_of(separators, start);
    parts.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return parts;
}

std::string shorten(std::string_view text, std::size_t longest) {
  constexpr std::string_view kEllipsis = "...";
  if (text.size() <= longest) return to_well_formed(std::string(text));
  std::size_t end = longest - kEllipsis.size();
  while (end > 0 && U8_IS_TRAIL(text[end])) {
    --end;
  }
  return to_well_formed(std::string(text.substr(0, end))).append(kEllipsis);
}

std::string escape_for_terminal(std::string_view text) {
  std::string escaped;
  escaped.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    UChar32 code_point = 0;
    U8_NEXT(text, at, text.size(), code_point);
    const bool is_control = (code_point < 0x20 && code_point != '\t' && code_point != '\n') ||
                            (code_point >= 0x7f && code_point < 0xa0);
    if (!is_control) {
      escaped += text.substr(start, at - start);
    } else if (code_point >= 0) {
      escaped += fmt::format("\\x{:02x}", code_point);
    } else {
      escaped += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(text[start]));
    }
  }
  return escaped;
}

}  // namespace bulkhead
