#include "renderer-process/text/segmentation.h"

#include <pango/pango.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>

#include "common/text.h"
#include "common/wtf8.h"

namespace bulkhead::text {
namespace {

bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

bool is_one_of(char c, std::string_view set) {
  return std::ranges::find(set, c) != set.end();
}

bool is_space(char c) {
  return c == ' ' || c == '\t' || c == '\n';
}

// Between two ASCII characters browsers wrap less readily than Unicode does, so that paths and code stay
// whole. Neither character is a space.
bool wraps_in_ascii(char before_that, char before, char after) {
  const auto is_word = [](char c) { return is_ascii_alpha(c) || is_ascii_digit(c); };
  if (is_word(before)) return false;
  if (before == '-' && is_ascii_digit(after)) return is_word(before_that);
  if (before == '-') return !is_one_of(after, "!$),./:;?]}");
  if (before == '?') return !is_one_of(after, "!\"'),./:;?]}");
  return is_one_of(after, "(<[{") && is_one_of(before, "!\"#%&)*+,.:;=>\\]|}~");
}

// Pango wants valid UTF-8, and stops at a null. The result has the same length.
std::string safe_for_pango(std::string_view text) {
  std::string safe = to_well_formed(std::string(text));
  std::ranges::replace(safe, '\0', '\1');
  return safe;
}

// Pango is slow, so it is given only a word that is not all ASCII. The word begins at `start`.
void add_unicode_breaks(std::string_view word, std::size_t start, std::vector<bool>& breaks) {
  std::vector<PangoLogAttr> characters(std::ranges::count_if(word, starts_character) + 1);
  pango_default_break(safe_for_pango(word).c_str(), static_cast<int>(word.size()), nullptr, characters.data(),
                      static_cast<int>(characters.size()));
  std::size_t character = 0;
  for (std::size_t at = 1; at < word.size(); ++at) {
    if (starts_character(word[at])) breaks[start + at] = characters[++character].is_line_break != 0;
  }
}

void add_breaks_within(std::string_view word, std::size_t start, std::vector<bool>& breaks) {
  if (!std::ranges::all_of(word, is_ascii)) add_unicode_breaks(word, start, breaks);
  for (std::size_t at = 1; at < word.size(); ++at) {
    if (is_ascii(word[at - 1]) && is_ascii(word[at]))
      breaks[start + at] = wraps_in_ascii(at > 1 ? word[at - 2] : ' ', word[at - 1], word[at]);
  }
}

bool any_beyond_ascii(std::string_view text, bool (*test)(gunichar)) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_ascii(text[at]) || !starts_character(text[at])) continue;
    if (test(g_utf8_get_char_validated(&text[at], static_cast<gssize>(text.size() - at)))) return true;
  }
  return false;
}

// Whether the character can raise the embedding level of left-to-right text.
bool affects_direction(gunichar character) {
  constexpr std::uint32_t kClasses = U_MASK(U_RIGHT_TO_LEFT) | U_MASK(U_RIGHT_TO_LEFT_ARABIC) |
                                     U_MASK(U_ARABIC_NUMBER) | U_MASK(U_RIGHT_TO_LEFT_EMBEDDING) |
                                     U_MASK(U_RIGHT_TO_LEFT_OVERRIDE) | U_MASK(U_RIGHT_TO_LEFT_ISOLATE);
  return (U_MASK(u_charDirection(static_cast<UChar32>(character))) & kClasses) != 0;
}

icu::UnicodeString to_icu(std::string_view text) {
  return icu::UnicodeString::fromUTF8(to_well_formed(std::string(text)));
}

std::string to_utf8(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

}  // namespace

std::u32string code_points_of(std::string_view text) {
  const std::string valid = to_well_formed(std::string(text));
  std::u32string characters;
  for (const char& byte : valid) {
    if (starts_character(byte)) characters += static_cast<char32_t>(g_utf8_get_char(&byte));
  }
  return characters;
}

std::vector<std::string_view> split_at_control_characters(std::string_view text) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    // U+0080 to U+009F take two bytes.
    const bool is_c1 =
        byte == 0xC2 && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) < 0xA0;
    if (byte >= ' ' && byte != 0x7F && !is_c1) continue;
    pieces.push_back(text.substr(start, at - start));
    start = at + (is_c1 ? 2 : 1);
  }
  pieces.push_back(text.substr(start));
  return pieces;
}

std::vector<bool> find_line_breaks(std::string_view paragraph) {
  std::vector<bool> breaks(paragraph.size());
  for (auto end = paragraph.begin(); end != paragraph.end();) {
    const auto start = std::find_if_not(end, paragraph.end(), is_space);
    end = std::find_if(start, paragraph.end(), is_space);
    const auto offset = static_cast<std::size_t>(start - paragraph.begin());
    if (start != end && offset > 0) breaks[offset] = true;
    add_breaks_within({start, end}, offset, breaks);
  }
  return breaks;
}

std::vector<std::uint8_t> find_bidi_levels(std::string_view paragraph, bool is_right_to_left) {
  if (paragraph.empty() || (!is_right_to_left && !any_beyond_ascii(paragraph, affects_direction))) return {};
  PangoDirection direction = is_right_to_left ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR;
  guint8* by_character = pango_log2vis_get_embedding_levels(safe_for_pango(paragraph).c_str(),
                                                            static_cast<int>(paragraph.size()), &direction);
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
  return to_utf8(to_icu(text).toUpper());
}

std::string to_lower_case(std::string_view text) {
  return to_utf8(to_icu(text).toLower());
}

}  // namespace bulkhead::text
