#include "renderer-process/dom/utf16.h"

namespace bulkhead::dom {
namespace {

// The code units of the character that starts with this byte. None for a byte that continues one.
std::uint32_t units_led_by(char c) {
  const auto byte = static_cast<unsigned char>(c);
  if (byte >= 0xf0) return 2;
  return (byte & 0xc0) == 0x80 ? 0 : 1;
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

}  // namespace bulkhead::dom
