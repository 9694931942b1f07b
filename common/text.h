// Small text operations, in the web's terms: https://infra.spec.whatwg.org/#strings. Strings are UTF-8.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bulkhead {

inline constexpr std::string_view kAsciiWhitespace = "\t\n\f\r ";

constexpr bool is_ascii_whitespace(char c) {
  return kAsciiWhitespace.find(c) != std::string_view::npos;
}
constexpr bool is_ascii_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_ascii_alpha(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr char to_ascii_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr char to_ascii_upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

std::string to_ascii_lower(std::string_view text);
std::string to_ascii_upper(std::string_view text);
bool equals_ignoring_case(std::string_view left, std::string_view right);
std::string_view trim(std::string_view text);

// The non-empty runs between any of `separators`. They point into `text`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = kAsciiWhitespace);

// At most `longest` bytes, cut between characters, and ending in "..." if anything was cut.
std::string shorten(std::string_view text, std::size_t longest);

// Writes control characters and invalid UTF-8 as visible escapes, so that a page's text cannot command
// a terminal. Tabs and line feeds stay.
std::string escape_for_terminal(std::string_view text);

}  // namespace bulkhead
