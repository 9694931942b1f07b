// What Unicode says of a paragraph: where it may wrap, and which way each part runs. The text is WTF-8, as
// in the DOM, so it may hold lone surrogates. Any thread.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead::text {

inline bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0) != 0x80;
}

// A lone surrogate becomes U+FFFD.
std::u32string code_points_of(std::string_view text);

// The pieces before, between and after the control characters, empty pieces too.
std::vector<std::string_view> split_at_control_characters(std::string_view text);

// For each byte, whether a line may begin there: https://www.unicode.org/reports/tr14/
std::vector<bool> find_line_breaks(std::string_view paragraph);

// For each byte, its embedding level, which is odd if it runs right to left. Empty if they are all zero.
// https://www.unicode.org/reports/tr9/
std::vector<std::uint8_t> find_bidi_levels(std::string_view paragraph, bool is_right_to_left);

std::string to_upper_case(std::string_view text);
std::string to_lower_case(std::string_view text);

}  // namespace bulkhead::text
