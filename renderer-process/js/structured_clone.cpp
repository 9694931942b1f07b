#include "renderer-process/js/structured_clone.h"

#include <fmt/core.h>
#include <js/ArrayBuffer.h>
#include <js/PropertyAndElement.h>
#include <js/StructuredClone.h>

#include <algorithm>
#include <array>

#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/engine.h"

namespace bulkhead::js {

// The engine clones its own types. For ours, and for errors, it stores an index into one of these lists.
struct SerializedValue::Data {
  JSAutoStructuredCloneBuffer buffer{JS::StructuredCloneScope::SameProcess, nullptr, nullptr};
  std::vector<std::function<Value()>> copiers;
  const std::vector<Value>* ports = nullptr;  // Only while writing or reading.
};

namespace {

constexpr std::uint32_t kPortTag = JS_SCTAG_USER_MIN;
constexpr std::uint32_t kCopierTag = JS_SCTAG_USER_MIN + 1;

constexpr std::array<std::pair<std::string_view, JSProtoKey>, 6> kErrorTypes{
    {{"EvalError", JSProto_EvalError},
     {"RangeError", JSProto_RangeError},
     {"ReferenceError", JSProto_ReferenceError},
     {"SyntaxError", JSProto_SyntaxError},
     {"TypeError", JSProto_TypeError},
     {"URIError", JSProto_URIError}}};

Exception clone_error(std::string_view message) {
  return dom_exception("DataCloneError", message);
}

// A cause is cloned by itself, so a chain of them that loops has to be cut somewhere.
constexpr int kDeepestCause = 16;

std::shared_ptr<SerializedValue> serialize_cause(const Value& error) {
  static thread_local int depth = 0;
  const Value cause = error.get("cause");
  if (cause.is_undefined() || depth == kDeepestCause) return nullptr;
  std::shared_ptr<SerializedValue> serialized;
  ++depth;
  const bool succeeded =
      guarded([&] { serialized = std::make_shared<SerializedValue>(SerializedValue(cause, {}, {})); });
  --depth;
  checked(succeeded);
  return serialized;
}

// SpiderMonkey 102 cannot clone errors itself.
std::function<Value()> make_error_copier(const Value& error) {
  const auto* known = std::ranges::find(kErrorTypes, error.get("name").to_string(),
                                        [](const auto& type) { return type.first; });
  return [type = known == kErrorTypes.end() ? JSProto_Error : known->second,
          message = error.get("message").to_string(), stack = error.get("stack").to_string(),
          cause = serialize_cause(error)] {
    JS::RootedObject constructor(context());
    checked(JS_GetClassObject(context(), type, &constructor));
    const Value options = Value::object();
    if (cause) options.set("cause", cause->deserialize({}));
    const Value copy = Engine::wrap(constructor.get())
                           .construct({message.empty() ? Value() : Value::string(message), options});
    checked(JS_DefineProperty(context(), ObjectOf(copy), "stack", Engine::handle(Value::string(stack)), 0));
    return copy;
  };
}

bool write_host_object(JSContext* /*cx*/, JSStructuredCloneWriter* writer, JS::HandleObject object,
                       bool* /*needs_same_process*/, void* closure) {
  return guarded([&] {
    auto& data = *static_cast<SerializedValue::Data*>(closure);
    const Value value = Engine::wrap(object.get());
    const auto port =
        std::ranges::find_if(*data.ports, [&](const Value& each) { return each.is_same(value); });
    if (port != data.ports->end()) {
      checked(JS_WriteUint32Pair(writer, kPortTag, port - data.ports->begin()));
      return;
    }

    std::function<Value()> copier;
    if (const Cell* cell = value.cell()) copier = cell->make_copier();
    if (built_in_type(value) == BuiltInType::error) copier = make_error_copier(value);
    if (!copier) {
      throw clone_error(fmt::format("{} could not be cloned", value.cell() != nullptr
                                                                  ? value.cell()->interface().name
                                                                  : JS::GetClass(object)->name));
    }
    checked(JS_WriteUint32Pair(writer, kCopierTag, data.copiers.size()));
    data.copiers.push_back(std::move(copier));
  });
}

JSObject* read_host_object(JSContext* /*cx*/, JSStructuredCloneReader* /*reader*/,
                           const JS::CloneDataPolicy& /*policy*/, std::uint32_t tag, std::uint32_t index,
                           void* closure) {
  const auto& data = *static_cast<SerializedValue::Data*>(closure);
  Value object;
  const bool made = guarded([&] { object = tag == kPortTag ? (*data.ports)[index] : data.copiers[index](); });
  return made ? &Engine::handle(object).toObject() : nullptr;
}

void report_clone_error(JSContext* /*cx*/, std::uint32_t /*error*/, void* /*closure*/, const char* message) {
  guarded([&] { throw clone_error(message); });
}

constexpr JSStructuredCloneCallbacks kCloneCallbacks{
    .read = read_host_object, .write = write_host_object, .reportError = report_clone_error};

}  // namespace

SerializedValue::SerializedValue(const Value& value, const std::vector<Value>& buffers,
                                 const std::vector<Value>& ports)
    : data_(std::make_unique<Data>()) {
  for (const Value& buffer : buffers) {
    if (built_in_type(buffer) != BuiltInType::array_buffer)
      throw clone_error("the value cannot be transferred");
    if (JS::IsDetachedArrayBufferObject(ObjectOf(buffer)))
      throw clone_error("the ArrayBuffer is already detached");
  }
  data_->ports = &ports;
  checked(data_->buffer.write(context(), Engine::handle(value),
                              Engine::handle(buffers.empty() ? Value() : Value::array(buffers)), {},
                              &kCloneCallbacks, data_.get()));
}

SerializedValue::SerializedValue(SerializedValue&&) noexcept = default;
SerializedValue& SerializedValue::operator=(SerializedValue&&) noexcept = default;
SerializedValue::~SerializedValue() = default;

Value SerializedValue::deserialize(const std::vector<Value>& ports) {
  data_->ports = &ports;
  JS::RootedValue result(context());
  checked(data_->buffer.read(context(), &result, {}, &kCloneCallbacks, data_.get()));
  return Engine::wrap(result);
}

}  // namespace bulkhead::js
