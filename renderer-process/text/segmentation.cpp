#include "renderer-process/text/segmentation.h"

#include <pango/pango.h>
#include <unicode/unistr.h>

#include <algorithm>

#include "common/text.h"

namespace bulkhead::text {
namespace {

bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

bool is_one_of(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

// Between two ASCII characters browsers wrap less readily than Unicode does, so that paths and code stay
// whole.
bool wraps_in_ascii(char before_that, char before, char after) {
  const auto is_word = [](char c) { return is_ascii_alpha(c) || is_ascii_digit(c); };
  if (is_one_of(after, " \t\n")) return false;
  if (is_one_of(before, " \t\n")) return true;
  if (before == '-' && is_ascii_digit(after)) return is_word(before_that);
  if (before == '-') return !is_one_of(after, "!$),./:;?]}");
  if (before == '?') return !is_one_of(after, "!\"'),./:;?]}");
  return is_one_of(after, "(<[{") && is_one_of(before, "!\"#%&)*+,.:;=>\\]|}~");
}

void add_unicode_breaks(std::string_view paragraph, std::vector<bool>& breaks) {
  const int length = static_cast<int>(paragraph.size());
  std::vector<PangoLogAttr> characters(std::ranges::count_if(paragraph, starts_character) + 1);
  pango_default_break(paragraph.data(), length, nullptr, characters.data(),
                      static_cast<int>(characters.size()));
  std::size_t character = 0;
  for (std::size_t at = 1; at < paragraph.size(); ++at) {
    if (starts_character(paragraph[at])) breaks[at] = characters[++character].is_line_break != 0;
  }
}

std::string to_utf8(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

}  // namespace

std::vector<bool> find_line_breaks(std::string_view paragraph) {
  std::vector<bool> breaks(paragraph.size());
  if (!std::ranges::all_of(paragraph, is_ascii)) add_unicode_breaks(paragraph, breaks);
  for (std::size_t at = 1; at < paragraph.size(); ++at) {
    const char before = paragraph[at - 1];
    if (before != ' ' && !(is_ascii(before) && is_ascii(paragraph[at]))) continue;
    breaks[at] = wraps_in_ascii(at > 1 ? paragraph[at - 2] : ' ', before, paragraph[at]);
  }
  return breaks;
}

std::vector<std::uint8_t> find_bidi_levels(std::string_view paragraph, bool is_right_to_left) {
  if (paragraph.empty() || (!is_right_to_left && std::ranges::all_of(paragraph, is_ascii))) return {};
  PangoDirection direction = is_right_to_left ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR;
  guint8* by_character =
      pango_log2vis_get_embedding_levels(paragraph.data(), static_cast<int>(paragraph.size()), &direction);
  std::vector<std::uint8_t> levels;
  const guint8* next = by_character;
  for (const char byte : paragraph) {
    levels.push_back(starts_character(byte) ? *next++ : levels.back());
  }
  g_free(by_character);
  if (std::ranges::max(levels) == 0) levels.clear();
  return levels;
}

std::string to_upper_case(std::string_view text) {
  return to_utf8(icu::UnicodeString::fromUTF8(text).toUpper());
}

std::string to_lower_case(std::string_view text) {
  return to_utf8(icu::UnicodeString::fromUTF8(text).toLower());
}

std::string capitalize_words(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view character(text.begin() + at,
                                     std::find_if(text.begin() + at + 1, text.end(), starts_character));
    const bool starts_word = at == 0 || is_one_of(text[at - 1], " \t\n-(\"");
    result += starts_word ? to_upper_case(character) : std::string(character);
    at += character.size();
  }
  return result;
}

}  // namespace bulkhead::text
