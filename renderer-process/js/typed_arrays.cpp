#include "renderer-process/js/typed_arrays.h"

#include <js/experimental/TypedData.h>

#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/engine.h"

namespace bulkhead::js {

std::optional<ArrayType> array_type(const Value& value) {
  if (built_in_type(value) != BuiltInType::typed_array) return std::nullopt;
  const JS::Scalar::Type type = JS_GetArrayBufferViewType(ObjectOf(value));
  if (type == JS::Scalar::Uint8Clamped) return ArrayType::uint8_clamped;
  if (type == JS::Scalar::Float32) return ArrayType::float32;
  return type == JS::Scalar::Float64 ? std::optional(ArrayType::float64) : std::nullopt;
}

Value make_typed_array(ArrayType type, std::size_t length) {
  const auto make = type == ArrayType::uint8_clamped ? JS_NewUint8ClampedArray
                    : type == ArrayType::float32     ? JS_NewFloat32Array
                                                     : JS_NewFloat64Array;
  return Engine::wrap(checked(make(context(), length)));
}

std::span<std::uint8_t> view_bytes(const Value& array) {
  std::size_t size = 0;
  std::uint8_t* data = nullptr;
  bool is_shared = false;
  JS_GetObjectAsArrayBufferView(ObjectOf(array), &size, &is_shared, &data);
  return {data, size};
}

}  // namespace bulkhead::js
