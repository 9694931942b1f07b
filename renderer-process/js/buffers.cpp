#include "renderer-process/js/buffers.h"

#include <js/ArrayBuffer.h>
#include <js/experimental/TypedData.h>

#include "renderer-process/js/engine_version.h"

namespace bulkhead::js {

ViewType ViewType::uint8_array() {
  return {JSProto_Uint8Array, 1};
}

std::optional<BufferView> BufferView::of(const Value& value) {
  if (!value.is_object()) return std::nullopt;
  const ObjectOf view(value);
  if (!JS_IsArrayBufferViewObject(view)) return std::nullopt;
  bool is_shared = false;
  const Value buffer = Engine::wrap(checked(JS_GetArrayBufferViewBuffer(context(), view, &is_shared)));
  if (is_shared) return std::nullopt;
  const std::size_t element_bytes =
      JS_IsTypedArrayObject(view) ? JS::Scalar::byteSize(JS_GetArrayBufferViewType(view)) : 1;
  return BufferView{buffer,
                    JS_GetArrayBufferViewByteOffset(view),
                    JS_GetArrayBufferViewByteLength(view),
                    {JS::IdentifyStandardInstance(view), element_bytes}};
}

Value BufferView::make_object() const {
  JS::RootedObject constructor(context());
  checked(JS_GetClassObject(context(), static_cast<JSProtoKey>(type.standard_class), &constructor));
  const std::size_t elements = length / type.element_bytes;
  return Engine::wrap(constructor.get())
      .construct(
          {buffer, Value::number(static_cast<double>(offset)), Value::number(static_cast<double>(elements))});
}

std::span<std::uint8_t> BufferView::bytes() const {
  std::size_t size = 0;
  std::uint8_t* data = nullptr;
  JS::GetObjectAsArrayBuffer(ObjectOf(buffer), &size, &data);
  if (offset + length > size) throw type_error("the buffer is detached");
  return {data + offset, length};
}

Value make_zeroed_buffer(std::size_t bytes) {
  return Engine::wrap(checked(JS::NewArrayBuffer(context(), bytes)));
}

std::size_t buffer_length(const Value& buffer) {
  return JS::GetArrayBufferByteLength(ObjectOf(buffer));
}

bool is_detached(const Value& buffer) {
  return JS::IsDetachedArrayBufferObject(ObjectOf(buffer));
}

Value transfer_buffer(const Value& buffer) {
  if (is_detached(buffer)) throw type_error("the buffer is detached");
  const std::size_t length = buffer_length(buffer);
  const ObjectOf object(buffer);
  if (length == 0) {
    checked(JS::DetachArrayBuffer(context(), object));
    return make_zeroed_buffer(0);
  }
  void* contents = checked(JS::StealArrayBufferContents(context(), object));
  return Engine::wrap(checked(version::buffer_with_contents(length, contents)));
}

}  // namespace bulkhead::js
