#include "renderer-process/js/built_ins.h"

#include <js/ArrayBuffer.h>
#include <js/WeakMap.h>
#include <js/experimental/TypedData.h>

#include "renderer-process/js/engine.h"

namespace bulkhead::js {

BuiltInType built_in_type(const Value& value) {
  if (!value.is_object()) return BuiltInType::other;
  const ObjectOf object(value);
  if (JS_IsTypedArrayObject(object)) return BuiltInType::typed_array;
  ::js::ESClass type{};
  checked(JS::GetBuiltinClass(context(), object, &type));
  switch (type) {
    case ::js::ESClass::Array:
      return BuiltInType::array;
    case ::js::ESClass::ArrayBuffer:
      return BuiltInType::array_buffer;
    case ::js::ESClass::Date:
      return BuiltInType::date;
    case ::js::ESClass::Error:
      return BuiltInType::error;
    case ::js::ESClass::Map:
      return BuiltInType::map;
    case ::js::ESClass::Promise:
      return BuiltInType::promise;
    case ::js::ESClass::RegExp:
      return BuiltInType::regexp;
    case ::js::ESClass::Set:
      return BuiltInType::set;
    default:
      return BuiltInType::other;
  }
}

std::optional<std::string> bytes_of(const Value& value) {
  if (!value.is_object()) return std::nullopt;
  const ObjectOf object(value);
  std::size_t size = 0;
  std::uint8_t* data = nullptr;
  bool is_shared = false;
  if (JS::GetObjectAsArrayBuffer(object, &size, &data) == nullptr &&
      JS_GetObjectAsArrayBufferView(object, &size, &is_shared, &data) == nullptr) {
    return std::nullopt;
  }
  return std::string(data, data + size);
}

Value frozen(const Value& object) {
  checked(JS_FreezeObject(context(), ObjectOf(object)));
  return object;
}

Value make_array_buffer(std::string_view bytes) {
  JSObject* buffer = checked(JS::NewArrayBuffer(context(), bytes.size()));
  std::size_t size = 0;
  std::uint8_t* data = nullptr;
  JS::GetObjectAsArrayBuffer(buffer, &size, &data);
  bytes.copy(reinterpret_cast<char*>(data), size);
  return Engine::wrap(buffer);
}

Value make_uint8_array(std::string_view bytes) {
  const Value buffer = make_array_buffer(bytes);
  return Engine::wrap(checked(JS_NewUint8ArrayWithBuffer(context(), ObjectOf(buffer), 0, -1)));
}

void WeakSet::add(const Value& object) {
  if (map_.get().is_undefined()) map_ = Engine::wrap(checked(JS::NewWeakMapObject(context())));
  checked(JS::SetWeakMapEntry(context(), ObjectOf(map_.get()), ObjectOf(object), JS::TrueHandleValue));
}

bool WeakSet::remove(const Value& object) {
  if (map_.get().is_undefined()) return false;
  JS::RootedValue entry(context());
  checked(JS::GetWeakMapEntry(context(), ObjectOf(map_.get()), ObjectOf(object), &entry));
  if (!entry.isTrue()) return false;
  return checked(
      JS::SetWeakMapEntry(context(), ObjectOf(map_.get()), ObjectOf(object), JS::FalseHandleValue));
}

}  // namespace bulkhead::js
