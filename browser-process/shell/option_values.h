// Reads the values of options, for the command line and for the shell's commands alike. Any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "common/enum_names.h"
#include "common/memory_sizes.h"
#include "common/numbers.h"

namespace bulkhead {

inline auto count_between(std::size_t least, std::size_t most) {
  return [=](const std::string& text) -> Result<std::size_t> {
    const std::optional<std::size_t> count = parse_number<std::size_t>(text);
    if (count && *count >= least && *count <= most) return *count;
    return fail("\"{}\" is not a whole number from {} to {}", text, least, most);
  };
}

template <typename Enum>
Result<Enum> one_of(const std::string& text) {
  std::string names;
  for (const auto& [name, value] : enum_values_by_name<Enum>()) {
    if (name == text) return value;
    names += (names.empty() ? "" : ", ") + name;
  }
  return fail("\"{}\" is not one of: {}", text, names);
}

inline constexpr std::size_t kLargestCount = 1'000'000;
inline constexpr std::size_t kMostSpares = 1000;  // Each is a real process, started at once.

// Zero for "none".
inline Result<std::uint64_t> parse_budget(const std::string& text) {
  return text == "none" ? std::uint64_t{0} : parse_memory_size(text);
}

}  // namespace bulkhead
