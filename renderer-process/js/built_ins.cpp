#include "renderer-process/js/built_ins.h"

#include <js/ArrayBuffer.h>
#include <js/Date.h>
#include <js/PropertyAndElement.h>
#include <js/RegExp.h>
#include <js/WeakMap.h>
#include <js/experimental/TypedData.h>

#include "common/wtf8.h"
#include "renderer-process/js/engine_version.h"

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

bool is_buffer_source(const Value& value) {
  JSObject* object = value.is_object() ? &Engine::handle(value).toObject() : nullptr;
  return object != nullptr && (JS::IsArrayBufferObject(object) || JS_IsArrayBufferViewObject(object));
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

std::optional<std::span<std::uint8_t>> integer_array_bytes(const Value& value) {
  if (built_in_type(value) != BuiltInType::typed_array) return std::nullopt;
  const ObjectOf array(value);
  const JS::Scalar::Type type = JS_GetArrayBufferViewType(array);
  if (type == JS::Scalar::Float32 || type == JS::Scalar::Float64) return std::nullopt;
  std::size_t size = 0;
  std::uint8_t* data = nullptr;
  bool is_shared = false;
  JS_GetObjectAsArrayBufferView(array, &size, &is_shared, &data);
  return std::span(data, size);
}

Value make_date(double milliseconds_since_epoch) {
  return Engine::wrap(checked(JS::NewDateObject(context(), JS::TimeClip(milliseconds_since_epoch))));
}

std::optional<Value> inherited_property(const Value& object, std::string_view name) {
  JS::RootedObject prototype(context());
  JS::RootedId id(context());
  checked(JS_GetPrototype(context(), ObjectOf(object), &prototype) &&
          JS_ValueToId(context(), Engine::handle(Value::string(name)), &id));
  bool is_found = false;
  if (prototype) checked(JS_HasPropertyById(context(), prototype, id, &is_found));
  if (!is_found) return std::nullopt;
  JS::RootedValue found(context());
  checked(JS_ForwardGetPropertyTo(context(), prototype, id, Engine::handle(object), &found));
  return Engine::wrap(found);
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

std::optional<bool> regexp_matches(std::string_view pattern, std::string_view text) {
  const std::u16string source = to_utf16(pattern);
  const std::u16string subject = to_utf16(text);
  const JS::RootedObject regexp(
      context(), JS::NewUCRegExpObject(context(), source.data(), source.length(), JS::RegExpFlag::Unicode));
  JS::RootedValue match(context());
  std::size_t from = 0;
  if (regexp != nullptr &&
      JS::ExecuteRegExpNoStatics(context(), regexp, subject.data(), subject.length(), &from, true, &match)) {
    return match.isTrue();
  }
  JS_ClearPendingException(context());
  return std::nullopt;
}

void WeakSet::add(const Value& object) {
  if (map_.get().is_undefined()) map_ = Engine::wrap(checked(JS::NewWeakMapObject(context())));
  checked(
      JS::SetWeakMapEntry(context(), ObjectOf(map_.get()), version::weak_key(object), JS::TrueHandleValue));
}

bool WeakSet::remove(const Value& object) {
  if (map_.get().is_undefined()) return false;
  JS::RootedValue entry(context());
  checked(JS::GetWeakMapEntry(context(), ObjectOf(map_.get()), version::weak_key(object), &entry));
  if (!entry.isTrue()) return false;
  return checked(
      JS::SetWeakMapEntry(context(), ObjectOf(map_.get()), version::weak_key(object), JS::FalseHandleValue));
}

}  // namespace bulkhead::js
