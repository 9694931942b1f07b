#include "browser-process/devtools/sessions/remote_objects.h"

#include "common/json/json_reader.h"
#include "common/numbers.h"

namespace bulkhead::devtools {

ObjectReference ObjectReference::parse(std::string_view id) {
  const std::size_t dot = id.find('.');
  const auto context = parse_number<std::uint32_t>(id.substr(0, dot));
  const auto object = parse_number<std::uint64_t>(dot != std::string_view::npos ? id.substr(dot + 1) : "");
  if (!context || !object || *object == 0) throw ProtocolError{"Invalid remote object id"};
  return {*context, msg::RemoteObjectId{*object}};
}

JsonObject to_json(const msg::RemoteObject& object, ContextId context) {
  JsonObject json;
  json.add("type", object.type);
  if (!object.subtype.empty()) json.add("subtype", object.subtype);
  if (!object.class_name.empty()) json.add("className", object.class_name);
  // Unchecked, it would let a renderer write the rest of the message.
  if (object.json && parse_json(*object.json)) json.add_json("value", *object.json);
  if (object.unserializable) json.add("unserializableValue", *object.unserializable);
  if (object.description) json.add("description", *object.description);
  if (object.id) json.add("objectId", fmt::format("{}.{}", context, object.id.value));
  return json;
}

JsonObject to_json(const msg::RemoteProperty& property, ContextId context) {
  JsonObject json;
  json.add("name", property.name)
      .add("enumerable", property.is_enumerable)
      .add("configurable", property.is_configurable)
      .add("isOwn", property.is_own);
  if (property.value)
    json.add("value", to_json(*property.value, context)).add("writable", property.is_writable);
  if (property.getter) json.add("get", to_json(*property.getter, context));
  if (property.setter) json.add("set", to_json(*property.setter, context));
  return json;
}

JsonObject to_json(const std::vector<msg::StackFrame>& stack) {
  std::vector<JsonObject> frames;
  frames.reserve(stack.size());
  for (const msg::StackFrame& frame : stack) {
    frames.push_back(JsonObject()
                         .add("functionName", frame.function)
                         .add("scriptId", "0")
                         .add("url", frame.url)
                         .add("lineNumber", frame.line)
                         .add("columnNumber", frame.column));
  }
  return JsonObject().add("callFrames", frames);
}

JsonObject exception_details(const msg::ThrownValue& thrown, ContextId context) {
  const msg::StackFrame place = thrown.stack.empty() ? msg::StackFrame() : thrown.stack.front();
  return JsonObject()
      .add("exceptionId", thrown.value.id.value)
      .add("text", thrown.is_rejection ? "Uncaught (in promise)" : "Uncaught")
      .add("url", place.url)
      .add("lineNumber", place.line)
      .add("columnNumber", place.column)
      .add("stackTrace", to_json(thrown.stack))
      .add("exception", to_json(thrown.value, context))
      .add("executionContextId", context);
}

}  // namespace bulkhead::devtools
