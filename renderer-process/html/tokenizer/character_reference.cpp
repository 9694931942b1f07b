#include "renderer-process/html/tokenizer/character_reference.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <span>

#include "common/text.h"

namespace bulkhead::html {
namespace {

// One string and offsets into it: a table of pointers would have to be relocated when the program starts.
constexpr char kNamedReferences[] =
#include "renderer-process/html/tokenizer/named_references.inc"
    ;
constexpr std::size_t kNamedReferenceCount = 2231;

constexpr auto kNamedReferenceOffsets = [] {
  std::array<std::uint16_t, kNamedReferenceCount> offsets{};
  std::uint16_t next = 0;
  for (std::uint16_t& offset : offsets) {
    offset = next;
    while (kNamedReferences[next++] != '\0') {
    }
  }
  return offsets;
}();

// Pages that write &#128; to &#159; mean the characters of windows-1252.
constexpr char16_t kC1Replacements[] = {0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021,
                                        0x2c6,  0x2030, 0x160,  0x2039, 0x152,  0x8d,   0x17d,  0x8f,
                                        0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                        0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};

bool is_ascii_alphanumeric(char c) {
  return is_ascii_alpha(c) || is_ascii_digit(c);
}

std::size_t keep_ampersand(std::string& output) {
  output += '&';
  return 1;
}

// https://html.spec.whatwg.org/multipage/parsing.html#numeric-character-reference-end-state
void append_referenced_character(std::uint32_t code, std::string& output) {
  if (code == 0 || code > 0x10ffff || U_IS_SURROGATE(code)) code = 0xfffd;
  if (code >= 0x80 && code <= 0x9f) code = kC1Replacements[code - 0x80];
  char bytes[U8_MAX_LENGTH];
  std::size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, code);
  output.append(bytes, size);
}

std::optional<std::size_t> decode_numeric(std::string_view input, ReferenceContext context,
                                          std::string& output) {
  const bool is_hexadecimal = input.starts_with("&#x") || input.starts_with("&#X");
  const char* digits = input.data() + (is_hexadecimal ? 3 : 2);
  std::uint32_t code = 0;  // It stays zero on overflow, and both become U+FFFD.
  const char* end = std::from_chars(digits, input.data() + input.size(), code, is_hexadecimal ? 16 : 10).ptr;
  const std::size_t length = end - input.data();
  if (length == input.size() && !context.is_input_complete) return std::nullopt;
  if (end == digits) return keep_ampersand(output);
  append_referenced_character(code, output);
  return length + (input.substr(length).starts_with(';') ? 1 : 0);
}

std::optional<std::size_t> decode_named(std::string_view input, ReferenceContext context,
                                        std::string& output) {
  std::span<const std::uint16_t> candidates = kNamedReferenceOffsets;
  const char* longest_match = nullptr;
  std::size_t length = 0;
  for (std::size_t i = 1; !candidates.empty() && input[i - 1] != ';'; ++i) {
    if (i == input.size() && !context.is_input_complete) return std::nullopt;
    if (i == input.size() || !(is_ascii_alphanumeric(input[i]) || input[i] == ';')) break;
    candidates = std::ranges::equal_range(
        candidates, input[i], {}, [&](std::uint16_t offset) { return kNamedReferences[offset + i - 1]; });
    if (!candidates.empty() && kNamedReferences[candidates.front() + i] == ' ') {
      longest_match = &kNamedReferences[candidates.front() + i + 1];
      length = i + 1;
    }
  }
  if (longest_match == nullptr) return keep_ampersand(output);

  // In href="?a=1&copy=2", the author meant no copyright sign.
  const bool is_query_parameter = context.is_in_attribute && input[length - 1] != ';' &&
                                  length < input.size() &&
                                  (input[length] == '=' || is_ascii_alphanumeric(input[length]));
  if (is_query_parameter) return keep_ampersand(output);
  output += longest_match;
  return length;
}

}  // namespace

std::optional<std::size_t> decode_character_reference(std::string_view input, ReferenceContext context,
                                                      std::string& output) {
  return input.starts_with("&#") ? decode_numeric(input, context, output)
                                 : decode_named(input, context, output);
}

void for_each_named_reference(const std::function<void(std::string_view, std::string_view)>& visit) {
  for (const std::uint16_t offset : kNamedReferenceOffsets) {
    const std::string_view entry = &kNamedReferences[offset];
    visit(entry.substr(0, entry.find(' ')), entry.substr(entry.find(' ') + 1));
  }
}

}  // namespace bulkhead::html
