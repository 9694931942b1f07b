// The DOM stores UTF-8, but scripts count text in UTF-16 code units. Any thread.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

namespace bulkhead::dom {

// A count that takes all the rest of any text.
inline constexpr std::uint32_t kToTheEnd = std::numeric_limits<std::uint32_t>::max();

std::uint32_t utf16_length(std::string_view text);

// The size in bytes of the first `units` of `text`, or of all of it. Half of a surrogate pair is left out.
std::size_t byte_offset(std::string_view text, std::uint32_t units);

}  // namespace bulkhead::dom
