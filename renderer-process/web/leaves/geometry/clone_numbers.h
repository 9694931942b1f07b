// How the geometry types cross a structured clone: as the bytes of their numbers.
#pragma once

#include <array>
#include <cstring>
#include <string>

#include "renderer-process/js/exception.h"

namespace bulkhead::web {

template <std::size_t kCount>
std::string save_numbers(const std::array<double, kCount>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), sizeof numbers};
}

template <std::size_t kCount>
std::array<double, kCount> revive_numbers(const std::string& bytes) {
  std::array<double, kCount> numbers{};
  if (bytes.size() != sizeof numbers) throw js::dom_exception("DataCloneError", "the message is malformed");
  std::memcpy(numbers.data(), bytes.data(), sizeof numbers);
  return numbers;
}

}  // namespace bulkhead::web
