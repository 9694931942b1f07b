#include "common/base64.h"

#include <cstdint>

#include "common/text.h"

namespace bulkhead {

std::optional<std::string> decode_base64(std::string_view text) {
  constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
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
    const std::size_t value = kAlphabet.find(digit);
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

}  // namespace bulkhead
