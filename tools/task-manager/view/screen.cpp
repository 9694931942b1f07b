#include "tools/task-manager/view/screen.h"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "common/text.h"

namespace bulkhead::task_manager {
namespace {

// More than any screen shows. A URL may be megabytes long.
constexpr std::size_t kLongestText = 1000;

UChar32 next_character(std::string_view text, std::size_t& at) {
  UChar32 character = 0;
  U8_NEXT_OR_FFFD(text, at, text.size(), character);
  return character;
}

int cells_of(UChar32 character) {
  if (character < 0x80) return 1;
  if ((U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

std::string_view prefix_of_width(std::string_view text, int width) {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    width -= cells_of(next_character(text, at));
    if (width < 0) return text.substr(0, start);
  }
  return text;
}

}  // namespace

std::string printable(std::string_view text) {
  const std::string escaped = escape_for_terminal(shorten(text, kLongestText));
  std::string result;
  for (std::size_t at = 0; at < escaped.size();) {
    const std::size_t start = at;
    const UChar32 character = next_character(escaped, at);
    if (character == '\t' || character == '\n' || character == 0x2028 || character == 0x2029) {
      result += ' ';
    } else if (character >= 0x80 && u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL)) {
      result += fmt::format("\\u{:04x}", character);
    } else {
      result.append(escaped, start, at - start);
    }
  }
  return result;
}

int width_of(std::string_view text) {
  int width = 0;
  for (std::size_t at = 0; at < text.size();) {
    width += cells_of(next_character(text, at));
  }
  return width;
}

int width_of(const Line& line) {
  int width = 0;
  for (const Span& span : line) {
    width += width_of(span.text);
  }
  return width;
}

Line clip(const Line& line, int width) {
  if (width_of(line) <= width) return line;
  Line clipped;
  for (const Span& span : line) {
    if (width <= 0) break;
    if (width_of(span.text) >= width) {
      clipped.push_back({fmt::format("{}…", prefix_of_width(span.text, width - 1)), span.style});
      break;
    }
    clipped.push_back(span);
    width -= width_of(span.text);
  }
  return clipped;
}

std::vector<std::string> wrap(std::string_view text, int width) {
  constexpr int kWidestCharacter = 2;
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::string_view line = prefix_of_width(text, std::max(width, kWidestCharacter));
    const std::size_t space = line.rfind(' ');
    if (line.size() < text.size() && space != std::string_view::npos) line = line.substr(0, space + 1);
    lines.emplace_back(line);
    text.remove_prefix(line.size());
  }
  return lines;
}

std::string plain_text(const Screen& screen) {
  std::string text;
  for (const Line& line : screen) {
    for (const Span& span : line) {
      text += span.text;
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace bulkhead::task_manager
