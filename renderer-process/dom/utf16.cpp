#include "renderer-process/dom/utf16.h"

#include <unicode/utf16.h>

#include <algorithm>

namespace bulkhead::dom {
namespace {

// The code units of the character that starts with this byte. None for a byte that continues one.
std::uint32_t units_led_by(char c) {
  const auto byte = static_cast<unsigned char>(c);
  if (byte >= 0xf0) return 2;
  return (byte & 0xc0) == 0x80 ? 0 : 1;
}

constexpr std::size_t kSurrogateBytes = 3;
constexpr std::size_t kPairBytes = 4;

// Every byte after the first of a character holds six of its bits.
char continuation_byte(char32_t bits) {
  return static_cast<char>(0x80 | (bits & 0x3f));
}

char32_t decode_long_character(std::string_view bytes) {
  char32_t code = bytes[0] & (bytes.size() == kPairBytes ? 0x07 : 0x0f);
  for (const char byte : bytes.substr(1)) {
    code = code << 6 | (byte & 0x3f);
  }
  return code;
}

std::string encode_surrogate(char32_t unit) {
  return {'\xed', continuation_byte(unit >> 6), continuation_byte(unit)};
}

}  // namespace

std::uint32_t utf16_length(std::string_view text) {
  std::uint32_t units = 0;
  for (const char c : text) {
    units += units_led_by(c);
  }
  return units;
}

std::size_t byte_offset(std::string_view text, std::uint32_t units) {
  std::size_t at = 0;
  for (; at < text.size() && units_led_by(text[at]) <= units; ++at) {
    units -= units_led_by(text[at]);
  }
  return at;
}

std::string utf16_substring(std::string_view text, std::uint32_t offset, std::uint32_t count) {
  std::string result;
  const std::size_t start = byte_offset(text, offset);
  const bool starts_in_pair = start < text.size() && utf16_length(text.substr(0, start)) < offset;
  text.remove_prefix(start);
  if (starts_in_pair && count > 0) {
    result = encode_surrogate(U16_TRAIL(decode_long_character(text.substr(0, kPairBytes))));
    text = text.substr(std::min(kPairBytes, text.size()));
    --count;
  }
  const std::size_t end = byte_offset(text, count);
  result += text.substr(0, end);
  if (end < text.size() && utf16_length(text.substr(0, end)) < count)
    result += encode_surrogate(U16_LEAD(decode_long_character(text.substr(end, kPairBytes))));
  return result;
}

bool forms_surrogate_pair(std::string_view left, std::string_view right) {
  if (left.size() < kSurrogateBytes || right.size() < kSurrogateBytes || right[0] != '\xed') return false;
  const std::string_view last = left.substr(left.size() - kSurrogateBytes);
  return last[0] == '\xed' && U16_IS_LEAD(decode_long_character(last)) &&
         U16_IS_TRAIL(decode_long_character(right.substr(0, kSurrogateBytes)));
}

void append_wtf8(std::string& text, std::string_view more) {
  if (forms_surrogate_pair(text, more)) {
    const std::size_t seam = text.size() - kSurrogateBytes;
    const char32_t code = U16_GET_SUPPLEMENTARY(decode_long_character(std::string_view(text).substr(seam)),
                                                decode_long_character(more.substr(0, kSurrogateBytes)));
    text.resize(seam);
    text += {static_cast<char>(0xf0 | code >> 18), continuation_byte(code >> 12),
             continuation_byte(code >> 6), continuation_byte(code)};
    more.remove_prefix(kSurrogateBytes);
  }
  text += more;
}

}  // namespace bulkhead::dom
