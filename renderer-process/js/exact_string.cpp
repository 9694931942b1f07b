#include "renderer-process/js/exact_string.h"

#include <js/Conversions.h>
#include <js/String.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "renderer-process/js/engine.h"

namespace bulkhead::js {
namespace {

constexpr UChar32 kReplacementCharacter = 0xfffd;

// ICU's macros take a surrogate for an error, so it is read here. Zero if the text starts with none.
UChar32 leading_surrogate_in(std::string_view text) {
  if (text.size() < 3 || text[0] != '\xed' || (text[1] & 0xe0) != 0xa0 || !U8_IS_TRAIL(text[2])) return 0;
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

std::string to_wtf8(const Value& value) {
  const JS::RootedString string(context(), checked(JS::ToString(context(), Engine::handle(value))));
  if (JS::StringHasLatin1Chars(string)) return to_utf8(string);
  std::u16string units(JS::GetStringLength(string), u'\0');
  checked(JS::CopyStringChars(context(), units.data(), string, units.size()));

  std::string text(3 * units.size(), '\0');
  std::size_t size = 0;
  for (std::size_t next = 0; next < units.size();) {
    UChar32 code_point = 0;
    U16_NEXT(units, next, units.size(), code_point);
    U8_APPEND_UNSAFE(text, size, code_point);
  }
  text.resize(size);
  return text;
}

Value from_wtf8(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return U8_IS_SINGLE(byte); })) return Value::string(text);
  std::u16string units(text.size(), u'\0');
  std::size_t size = 0;
  while (!text.empty()) {
    const UChar32 code_point = take_code_point(text);
    U16_APPEND_UNSAFE(units, size, code_point);
  }
  return Engine::wrap(checked(JS_NewUCStringCopyN(context(), units.data(), size)));
}

}  // namespace bulkhead::js
