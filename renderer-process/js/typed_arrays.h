// The typed arrays that web APIs take and give by their exact type.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "renderer-process/js/value.h"

namespace bulkhead::js {

enum class ArrayType { uint8_clamped, float32, float64 };

// Nothing for any other value.
std::optional<ArrayType> array_type(const Value& value);

// Full of zeros. Throws a RangeError if it is too long.
Value make_typed_array(ArrayType type, std::size_t length);

// The memory of a typed array, which is empty once it is detached. It is valid until anything is allocated.
std::span<std::uint8_t> view_bytes(const Value& array);

}  // namespace bulkhead::js
