// The engine clones its own types. Errors and cells are written here, each as a list of strings.

#include "renderer-process/js/structured_clone.h"

#include <fmt/core.h>
#include <js/ArrayBuffer.h>
#include <js/GlobalObject.h>
#include <js/PropertyAndElement.h>
#include <js/String.h>
#include <js/StructuredClone.h>
#include <js/WasmModule.h>

#include <algorithm>
#include <array>

#include "common/check.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/engine.h"
#include "renderer-process/js/realm.h"

namespace bulkhead::js {

using CompiledModules = std::vector<RefPtr<JS::WasmModule>>;

struct SerializedValue::Buffer : JSAutoStructuredCloneBuffer {
  explicit Buffer(Reach reach)
      : JSAutoStructuredCloneBuffer(reach == Reach::this_process ? JS::StructuredCloneScope::SameProcess
                                                                 : JS::StructuredCloneScope::DifferentProcess,
                                    nullptr, nullptr) {}

  CompiledModules modules;
};

namespace {

constexpr std::uint32_t kPortTag = JS_SCTAG_USER_MIN;
constexpr std::uint32_t kErrorTag = JS_SCTAG_USER_MIN + 1;
constexpr std::uint32_t kCellTag = JS_SCTAG_USER_MIN + 2;
constexpr std::uint32_t kWasmModuleTag = JS_SCTAG_USER_MIN + 3;

// What travels beside the bytes, which refer to it by index.
struct Attachments {
  const std::vector<Value>& ports;
  CompiledModules& modules;
  bool may_leave_process = false;
};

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

// An error's cause is cloned by itself, so a chain of them that loops has to be cut somewhere.
class CauseDepth {
 public:
  CauseDepth() { ++depth; }
  CauseDepth(const CauseDepth&) = delete;
  ~CauseDepth() { --depth; }

  static bool is_too_deep() { return depth > kDeepestCause; }

 private:
  static constexpr int kDeepestCause = 16;
  static inline thread_local int depth = 0;
};

// SpiderMonkey 102 cannot clone errors itself.
CloneFields fields_of_error(const Value& error) {
  const CauseDepth nested;
  const Value cause = error.get("cause");
  const bool keeps_cause = !cause.is_undefined() && !CauseDepth::is_too_deep();
  return {error.get("name").to_string(), error.get("message").to_string(), error.get("stack").to_string(),
          keeps_cause ? SerializedValue(cause, Reach::any_process).bytes() : ""};
}

Value revive_error(const CloneFields& fields) {
  const CauseDepth nested;
  const auto& [name, message, stack, cause] = fields;
  const auto* known = std::ranges::find(kErrorTypes, name, [](const auto& type) { return type.first; });
  JS::RootedObject constructor(context());
  checked(
      JS_GetClassObject(context(), known == kErrorTypes.end() ? JSProto_Error : known->second, &constructor));
  const Value options = Value::object();
  if (!cause.empty() && !CauseDepth::is_too_deep())
    options.set("cause", SerializedValue(cause).deserialize());
  const Value copy = Engine::wrap(constructor.get())
                         .construct({message.empty() ? Value() : Value::string(message), options});
  checked(JS_DefineProperty(context(), ObjectOf(copy), "stack", Engine::handle(Value::string(stack)), 0));
  return copy;
}

// Each field goes as a string of one byte to a character, whose length the engine checks.
void write_fields(JSStructuredCloneWriter* writer, std::uint32_t tag, std::size_t index,
                  const CloneFields& fields) {
  checked(JS_WriteUint32Pair(writer, tag, index));
  for (const std::string& field : fields) {
    const JS::RootedString bytes(context(),
                                 checked(JS_NewStringCopyN(context(), field.data(), field.size())));
    checked(JS_WriteString(writer, bytes));
  }
}

CloneFields read_fields(JSStructuredCloneReader* reader) {
  CloneFields fields;
  JS::RootedString bytes(context());
  for (std::string& field : fields) {
    checked(JS_ReadString(reader, &bytes));
    field.resize(JS_GetStringLength(bytes));
    checked(JS_EncodeStringToBuffer(context(), bytes, field.data(), field.size()));
  }
  return fields;
}

bool write_host_object(JSContext* /*cx*/, JSStructuredCloneWriter* writer, JS::HandleObject object,
                       bool* /*needs_same_process*/, void* closure) {
  return guarded([&] {
    const auto& [ports, modules, may_leave_process] = *static_cast<const Attachments*>(closure);
    const Value value = Engine::wrap(object.get());
    const Cell* cell = value.cell();
    const auto port = std::ranges::find_if(ports, [&](const Value& each) { return each.is_same(value); });
    if (port != ports.end()) {
      checked(JS_WriteUint32Pair(writer, kPortTag, port - ports.begin()));
    } else if (JS::IsWasmModuleObject(object) && !may_leave_process) {
      checked(JS_WriteUint32Pair(writer, kWasmModuleTag, modules.size()));
      modules.push_back(JS::GetWasmModule(object));
    } else if (built_in_type(value) == BuiltInType::error) {
      write_fields(writer, kErrorTag, 0, fields_of_error(value));
    } else if (cell != nullptr && cell->interface().clone.save) {
      // Every renderer is forked from one program, so an interface has the same index in all of them.
      write_fields(writer, kCellTag, cell->interface().index, cell->interface().clone.save(*cell));
    } else {
      throw clone_error(fmt::format("{} could not be cloned",
                                    cell != nullptr ? cell->interface().name : JS::GetClass(object)->name));
    }
  });
}

JSObject* read_host_object(JSContext* /*cx*/, JSStructuredCloneReader* reader,
                           const JS::CloneDataPolicy& /*policy*/, std::uint32_t tag, std::uint32_t index,
                           void* closure) {
  Value object;
  const bool made = guarded([&] {
    const auto& [ports, modules, may_leave_process] = *static_cast<const Attachments*>(closure);
    if (tag == kPortTag && index < ports.size()) {
      object = ports[index];
    } else if (tag == kWasmModuleTag && index < modules.size()) {
      object = Engine::wrap(checked(modules[index]->createObject(context())));
    } else if (tag == kErrorTag) {
      object = revive_error(read_fields(reader));
    } else if (tag == kCellTag && index < Interface::all().size() && Interface::all()[index]->clone.revive) {
      object = Interface::all()[index]->clone.revive(read_fields(reader));
    } else {
      throw clone_error("the message is malformed");
    }
  });
  return made ? &Engine::handle(object).toObject() : nullptr;
}

void report_clone_error(JSContext* /*cx*/, std::uint32_t /*error*/, void* /*closure*/, const char* message) {
  guarded([&] { throw clone_error(message); });
}

constexpr JSStructuredCloneCallbacks kCloneCallbacks{
    .read = read_host_object, .write = write_host_object, .reportError = report_clone_error};

// Shared memory makes a precise clock, so both ends of a message that carries some must be isolated.
JS::CloneDataPolicy clone_policy(JS::StructuredCloneScope scope) {
  JS::CloneDataPolicy policy;
  const RealmHost* host = host_of(JS::CurrentGlobalOrNull(context()));
  if (scope == JS::StructuredCloneScope::SameProcess && host != nullptr && host->is_cross_origin_isolated()) {
    policy.allowIntraClusterClonableSharedObjects();
    policy.allowSharedMemoryObjects();
  }
  return policy;
}

}  // namespace

SerializedValue::SerializedValue(const Value& value, Reach reach, const std::vector<Value>& buffers,
                                 const std::vector<Value>& ports)
    : buffer_(std::make_unique<Buffer>(reach)) {
  for (const Value& buffer : buffers) {
    if (built_in_type(buffer) != BuiltInType::array_buffer)
      throw clone_error("the value cannot be transferred");
    if (JS::IsDetachedArrayBufferObject(ObjectOf(buffer)))
      throw clone_error("the ArrayBuffer is already detached");
  }
  const Value transfer = buffers.empty() ? Value() : Value::array(buffers);
  Attachments attachments{ports, buffer_->modules, reach == Reach::any_process};
  checked(buffer_->write(context(), Engine::handle(value), Engine::handle(transfer),
                         clone_policy(buffer_->scope()), &kCloneCallbacks, &attachments));
}

SerializedValue::SerializedValue(std::string_view bytes)
    : buffer_(std::make_unique<Buffer>(Reach::any_process)) {
  // The engine reads whole words.
  if (!buffer_->data().AppendBytes(bytes.data(), bytes.size() - bytes.size() % sizeof(std::uint64_t)))
    buffer_->clear();
}

SerializedValue::SerializedValue(SerializedValue&&) noexcept = default;
SerializedValue& SerializedValue::operator=(SerializedValue&&) noexcept = default;
SerializedValue::~SerializedValue() = default;

std::size_t SerializedValue::size() const {
  return buffer_->data().Size();
}

std::string SerializedValue::bytes() const {
  BULKHEAD_CHECK(buffer_->scope() == JS::StructuredCloneScope::DifferentProcess);
  std::string all;
  all.reserve(size());
  buffer_->data().ForEachDataChunk([&](const char* chunk, std::size_t chunk_size) {
    all.append(chunk, chunk_size);
    return true;
  });
  return all;
}

Value SerializedValue::deserialize(const std::vector<Value>& ports) {
  if (buffer_->empty()) throw clone_error("the message is malformed");
  JS::RootedValue result(context());
  Attachments attachments{ports, buffer_->modules};
  checked(buffer_->read(context(), &result, clone_policy(buffer_->scope()), &kCloneCallbacks, &attachments));
  return Engine::wrap(result);
}

}  // namespace bulkhead::js
