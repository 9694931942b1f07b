// The DOM stores text as WTF-8, which is UTF-8 that may also hold lone surrogates
// (https://wtf-8.codeberg.page), but scripts count text in UTF-16 code units. Any thread.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

namespace bulkhead::dom {

// A count that takes all the rest of any text.
inline constexpr std::uint32_t kToTheEnd = std::numeric_limits<std::uint32_t>::max();

std::uint32_t utf16_length(std::string_view text);

// The size in bytes of the first `units` of `text`, or of all of it. Half of a surrogate pair is left out.
std::size_t byte_offset(std::string_view text, std::uint32_t units);

// A cut through a surrogate pair leaves a lone surrogate.
std::string utf16_substring(std::string_view text, std::uint32_t offset, std::uint32_t count);

// Whether `left` ends in the first half of a surrogate pair, and `right` starts with the second.
bool forms_surrogate_pair(std::string_view left, std::string_view right);

// Appends `more`, and makes one character of two halves that meet.
void append_wtf8(std::string& text, std::string_view more);

}  // namespace bulkhead::dom
