// Bytes to text: https://encoding.spec.whatwg.org/. Any thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bulkhead::dom {

struct DecodedText {
  std::string text;      // Valid UTF-8.
  std::string encoding;  // Its standard name, such as "Shift_JIS".
};

// The standard name for a label such as "latin1", if there is such an encoding.
std::optional<std::string> encoding_for_label(std::string_view label);

// A byte order mark wins over `encoding`, which is a standard name.
DecodedText decode(std::string_view bytes, const std::string& encoding = "UTF-8");

// What the encoding lacks is written as a character reference, as forms do.
std::string encode(const std::string& text, const std::string& encoding);

// ICU's name for the encoding with this standard name.
const char* converter_name(const std::string& encoding);

// How old pages read binary data as text. ICU lacks it, so its converter is Latin-1's, followed by this.
inline constexpr std::string_view kUserDefinedEncoding = "x-user-defined";
constexpr char16_t to_user_defined(char16_t byte) {
  return byte < 0x80 ? byte : static_cast<char16_t>(0xf700 + byte);
}

// What a <meta> near the start of a page declares.
// https://html.spec.whatwg.org/multipage/parsing.html#prescan-a-byte-stream-to-determine-its-encoding
std::optional<std::string> encoding_in_meta(std::string_view bytes);

}  // namespace bulkhead::dom
