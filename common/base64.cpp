#include "common/base64.h"

#include <cstdint>

#include "common/text.h"

namespace bulkhead {
namespace {

constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::optional<std::string> decode_base64(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, is_ascii_whitespace);
  if (digits.size() % 4 == 0 && digits.ends_with('=')) {
    digits.resize(digits.size() - (digits.ends_with("==") ? 2 : 1));
  }
  if (digits.size() % 4 == 1) return std::nullopt;

  std::string bytes;
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char digit : digits) {
    const std::size_t value = kBase64Digits.find(digit);
    if (value == std::string_view::npos) return std::nullopt;
    bits = bits << 6 | static_cast<std::uint32_t>(value);
    bit_count += 6;
    if (bit_count >= 8) {
      bit_count -= 8;
      bytes += static_cast<char>(bits >> bit_count);
    }
  }
  return bytes;
}

std::string encode_base64(std::string_view bytes) {
  std::string text;
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<std::uint8_t>(byte);
    for (bit_count += 8; bit_count >= 6; bit_count -= 6) {
      text += kBase64Digits[bits >> (bit_count - 6) & 63];
    }
  }
  if (bit_count > 0) text += kBase64Digits[bits << (6 - bit_count) & 63];
  return text.append((4 - text.size() % 4) % 4, '=');
}

}  // namespace bulkhead
