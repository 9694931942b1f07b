#include "common/url/percent_encoding.h"

#include <charconv>

namespace bulkhead {
namespace {

std::string_view punctuation_in(EncodeSet set) {
  switch (set) {
    case EncodeSet::c0_control:
      return "";
    case EncodeSet::fragment:
      return " \"<>`";
    case EncodeSet::query:
      return " \"#<>";
    case EncodeSet::special_query:
      return " \"#<>'";
    case EncodeSet::path:
      return " \"#<>?^`{}";
    case EncodeSet::userinfo:
      return " \"#<>?^`{}/:;=@[\\]|";
    case EncodeSet::file_path:
      return " \"#<>?^`{}%\\|";
    case EncodeSet::form:
      return "\"#<>?^`{}/:;=@[\\]|$%&+,!'()~";
  }
  return "";
}

}  // namespace

std::string percent_encode(std::string_view bytes, EncodeSet set) {
  constexpr std::string_view kHexDigits = "0123456789ABCDEF";
  const std::string_view punctuation = punctuation_in(set);
  std::string text;
  text.reserve(bytes.size());
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte > '~' || punctuation.find(c) != std::string_view::npos) {
      text += {'%', kHexDigits[byte >> 4], kHexDigits[byte & 0xf]};
    } else {
      text += c == ' ' && set == EncodeSet::form ? '+' : c;
    }
  }
  return text;
}

std::string percent_decode(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool is_escape = text.size() >= 3 && text.front() == '%' &&
                           std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    bytes += is_escape ? static_cast<char>(byte) : text.front();
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return bytes;
}

}  // namespace bulkhead
