#include "common/wtf8.h"

#include <unicode/unistr.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <cstdint>

namespace bulkhead {
namespace {

constexpr UChar32 kReplacementCharacter = 0xfffd;
constexpr char kFirstByteOfSurrogate = '\xed';

// ICU's macros take a surrogate for an error, so it is read here. Zero if the text starts with none.
UChar32 leading_surrogate_in(std::string_view text) {
  if (text.size() < 3 || text[0] != kFirstByteOfSurrogate || (text[1] & 0xe0) != 0xa0 ||
      !U8_IS_TRAIL(text[2]))
    return 0;
  return 0xd000 | (text[1] & 0x3f) << 6 | (text[2] & 0x3f);
}

UChar32 take_code_point(std::string_view& text) {
  UChar32 code_point = leading_surrogate_in(text);
  std::size_t size = code_point != 0 ? 3 : 0;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  if (code_point == 0) U8_NEXT(bytes, size, text.size(), code_point);
  text.remove_prefix(size);
  return code_point < 0 ? kReplacementCharacter : code_point;
}

}  // namespace

std::string to_wtf8(std::u16string_view units) {
  std::size_t size = 0;
  for (const char16_t unit : units) {
    size += unit < 0x80 ? 1 : 3;
  }
  std::string text(size, '\0');
  size = 0;
  for (std::size_t next = 0; next < units.size();) {
    UChar32 code_point = 0;
    U16_NEXT(units, next, units.size(), code_point);
    U8_APPEND_UNSAFE(text, size, code_point);
  }
  text.resize(size);
  return text;
}

std::u16string to_utf16(std::string_view wtf8) {
  std::u16string units(wtf8.size(), u'\0');
  std::size_t size = 0;
  while (!wtf8.empty()) {
    const UChar32 code_point = take_code_point(wtf8);
    U16_APPEND_UNSAFE(units, size, code_point);
  }
  units.resize(size);
  return units;
}

bool has_surrogates(std::string_view wtf8) {
  for (std::size_t at = 0; (at = wtf8.find(kFirstByteOfSurrogate, at)) != std::string_view::npos; ++at) {
    if (leading_surrogate_in(wtf8.substr(at)) != 0) return true;
  }
  return false;
}

// Through UTF-16, because two strings that were joined may have brought the halves of a pair together.
std::string to_well_formed(std::string wtf8) {
  if (!has_surrogates(wtf8)) return wtf8;
  const std::u16string units = to_utf16(wtf8);
  std::string text;
  return icu::UnicodeString(units.data(), static_cast<std::int32_t>(units.size())).toUTF8String(text);
}

}  // namespace bulkhead
