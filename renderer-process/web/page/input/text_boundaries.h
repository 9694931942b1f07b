// The places where a caret stops in a field's text. All offsets are in bytes of UTF-8. Any thread.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

namespace bulkhead::web {

// By what a reader takes for one character: https://www.unicode.org/reports/tr29/
std::size_t previous_character(std::string_view text, std::size_t offset);
std::size_t next_character(std::string_view text, std::size_t offset);

std::size_t previous_word_start(std::string_view text, std::size_t offset);
std::size_t next_word_end(std::string_view text, std::size_t offset);
std::pair<std::size_t, std::size_t> word_around(std::string_view text, std::size_t offset);

// Lines end at line feeds: wrapping is not taken into account.
std::size_t line_start(std::string_view text, std::size_t offset);
std::size_t line_end(std::string_view text, std::size_t offset);
std::size_t line_above(std::string_view text, std::size_t offset);
std::size_t line_below(std::string_view text, std::size_t offset);

}  // namespace bulkhead::web
