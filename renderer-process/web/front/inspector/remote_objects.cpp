#include "renderer-process/web/front/inspector/remote_objects.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "common/text.h"
#include "ipc/codec.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/reflection.h"
#include "renderer-process/js/script.h"
#include "renderer-process/web/front/inspector/stack_frames.h"
#include "renderer-process/web/scope/inspect.h"

namespace bulkhead::web {
namespace {

constexpr std::size_t kMostUnaskedObjects = 10'000;
constexpr std::size_t kLongestDescription = std::size_t{1} << 20;
constexpr std::size_t kLongestPrototypeChain = 100;  // A proxy's can be endless.
constexpr std::size_t kFewNodes = 1000;

// As Chromium copies a value: own enumerable properties, whatever toJSON says.
class JsonCopy {
 public:
  explicit JsonCopy(const js::Value& value) { append(value, 0); }

  std::string text() && { return std::move(text_); }

 private:
  void append(const js::Value& value, std::size_t depth) {
    if (value.is_bigint() || value.is_symbol()) throw Error{"Object couldn't be returned by value"};
    if (depth > msg::kDeepestJsonValue) throw Error{"Object reference chain is too long"};
    if (text_.size() > msg::kLargestInspectorMessage) throw result_is_too_large();
    if (!value.is_object()) {
      text_ += js::to_json(value);
    } else if (js::built_in_type(value) == js::BuiltInType::array) {
      append_elements(value, depth);
    } else {
      append_members(value, depth);
    }
  }

  void append_elements(const js::Value& array, std::size_t depth) {
    text_ += '[';
    const auto length = static_cast<std::size_t>(array.get("length").to_number());
    for (std::size_t i = 0; i < length; ++i) {
      if (i > 0) text_ += ',';
      append(array.get(js::Value::number(static_cast<double>(i))), depth + 1);
    }
    text_ += ']';
  }

  void append_members(const js::Value& object, std::size_t depth) {
    text_ += '{';
    std::string_view separator;
    for (const std::string& name : object.own_enumerable_keys()) {
      const js::Value key = js::Value::string(name);
      const js::Value member = object.get(key);
      if (member.is_undefined()) continue;
      text_ += std::exchange(separator, ",");
      text_ += js::to_json(key) + ':';
      append(member, depth + 1);
    }
    text_ += '}';
  }

  std::string text_;
};

msg::RemoteObject describe_primitive(const js::Value& value) {
  if (value.is_undefined()) return {.type = "undefined"};
  if (value.is_null()) return {.type = "object", .subtype = "null", .json = "null"};
  if (value.is_bigint()) {
    const std::string literal = value.to_string() + 'n';
    return {.type = "bigint", .description = literal, .unserializable = literal};
  }
  if (!value.is_number())
    return {.type = value.is_string() ? "string" : "boolean", .json = js::to_json(value)};

  const double number = value.to_number();
  const bool is_negative_zero = number == 0 && std::signbit(number);
  const std::string text = is_negative_zero ? "-0" : value.to_string();
  if (is_negative_zero || !std::isfinite(number))
    return {.type = "number", .description = text, .unserializable = text};
  return {.type = "number", .description = text, .json = text};
}

std::string_view subtype_of(const js::Value& object) {
  if (js::as<dom::Node>(object.cell()) != nullptr) return "node";
  if (js::as<js::DomException>(object.cell()) != nullptr) return "error";
  using enum js::BuiltInType;
  static const std::map<js::BuiltInType, std::string_view> names{{array, "array"},
                                                                 {array_buffer, "arraybuffer"},
                                                                 {typed_array, "typedarray"},
                                                                 {date, "date"},
                                                                 {error, "error"},
                                                                 {map, "map"},
                                                                 {set, "set"},
                                                                 {promise, "promise"},
                                                                 {regexp, "regexp"}};
  const auto found = names.find(js::built_in_type(object));
  return found != names.end() ? found->second : "";
}

std::string description_of(const js::Value& object, const msg::RemoteObject& known) {
  if (known.subtype == "node") return describe_cell(*object.cell());
  if (known.subtype == "error") return object.to_string() + stack_as_text(frames_of_error(object));
  if (known.subtype == "date" || known.subtype == "regexp" || object.is_callable()) return object.to_string();
  const bool is_list = known.subtype == "array" || known.subtype == "typedarray";
  if (!is_list && known.subtype != "map" && known.subtype != "set") return known.class_name;
  return fmt::format("{}({})", known.class_name, object.get(is_list ? "length" : "size").to_string());
}

msg::RemoteObject describe_object(const js::Value& object) {
  if (object.is_symbol()) return {.type = "symbol", .description = js::describe_symbol(object)};
  msg::RemoteObject remote{
      .type = object.is_callable() ? "function" : "object", .class_name = "Object", .description = "Object"};
  try {
    remote.subtype = subtype_of(object);
    const js::Value name = js::prototype_of(object).get("constructor").get("name");
    if (name.is_string()) remote.class_name = shorten(name.to_string(), kLongestDescription);
    remote.description = shorten(description_of(object, remote), kLongestDescription);
  } catch (const js::Exception& exception) {
    // It is another origin's, or its own code throws. It can be referred to all the same.
    if (exception.is_termination) throw;
  }
  return remote;
}

bool is_copied(const js::Value& value) {
  return !value.is_object() && !value.is_symbol();
}

}  // namespace

msg::RemoteObject copy_of(const js::Value& value) {
  if (is_copied(value)) return describe_primitive(value);
  return {.type = value.is_callable() ? "function" : "object", .json = JsonCopy(value).text()};
}

Error result_is_too_large() {
  return fail("The result is larger than {} MiB", msg::kLargestInspectorMessage >> 20);
}

void RemoteObjects::trace(js::Tracer& tracer) const {
  for (const auto& [id, kept] : objects_) {
    tracer(kept.value);
  }
  for (const auto& [id, node] : nodes_) {
    tracer(node);
  }
}

msg::RemoteObject RemoteObjects::expose(const js::Value& value, const std::string& group) {
  if (is_copied(value)) return describe_primitive(value);
  msg::RemoteObject remote = describe_object(value);
  remote.id = object_ids_.next();
  objects_.emplace(remote.id, Kept{value, group});
  return remote;
}

msg::RemoteObject RemoteObjects::expose_unasked(const js::Value& value) {
  msg::RemoteObject remote = expose(value, "console");
  if (remote.id) unasked_.push_back(remote.id);
  if (unasked_.size() > kMostUnaskedObjects) {
    release(unasked_.front());
    unasked_.pop_front();
  }
  return remote;
}

js::Value RemoteObjects::find(msg::RemoteObjectId id) const {
  const auto found = objects_.find(id);
  if (found == objects_.end()) throw Error{"Could not find object with given id"};
  return found->second.value.get();
}

msg::PropertyList RemoteObjects::properties_of(msg::RemoteObjectId id, bool own_only) {
  js::Value object = find(id);
  const std::string group = objects_.at(id).group;
  msg::PropertyList list;
  std::set<std::string> seen;
  for (std::size_t depth = 0; object.is_object() && depth < (own_only ? 1 : kLongestPrototypeChain);
       ++depth) {
    const std::vector<js::OwnProperty> properties = js::own_properties(object);
    if (list.properties.size() + properties.size() > ipc::kMostElements)
      throw fail("The object has more than {} properties", ipc::kMostElements);
    for (const js::OwnProperty& property : properties) {
      if (!seen.insert(property.name).second) continue;
      msg::RemoteProperty& remote =
          list.properties.emplace_back(msg::RemoteProperty{.name = property.name,
                                                           .is_writable = property.is_writable,
                                                           .is_enumerable = property.is_enumerable,
                                                           .is_configurable = property.is_configurable,
                                                           .is_own = depth == 0});
      if (property.is_accessor) {
        remote.getter = expose(property.getter, group);
        remote.setter = expose(property.setter, group);
      } else {
        remote.value = expose(property.value, group);
      }
    }
    object = js::prototype_of(object);
  }
  return list;
}

void RemoteObjects::release_group(const std::string& group) {
  std::erase_if(objects_, [&](const auto& entry) { return entry.second.group == group; });
}

void RemoteObjects::release_all() {
  objects_.clear();
  unasked_.clear();
  node_ids_.clear();
  nodes_.clear();
}

msg::RemoteNodeId RemoteObjects::id_of(dom::Node& node) {
  if (nodes_.size() > 2 * std::max(nodes_after_last_sweep_, kFewNodes)) forget_unreachable_nodes();
  msg::RemoteNodeId& id = node_ids_[&node];
  if (!id) id = node_id_minter_.next();
  nodes_[id] = &node;
  return id;
}

dom::Node& RemoteObjects::node_with(msg::RemoteNodeId id) const {
  const auto found = nodes_.find(id);
  if (found == nodes_.end()) throw Error{"No node with given id found"};
  return *found->second;
}

// A client never releases a node's id, so a long-lived page would keep every node that was ever looked at.
void RemoteObjects::forget_unreachable_nodes() {
  std::set<const js::Cell*> held;
  for (const auto& [id, kept] : objects_) {
    held.insert(kept.value.get().cell());
  }
  const auto is_gone = [&](const dom::Node* node) { return !node->is_connected() && !held.contains(node); };
  std::erase_if(nodes_, [&](const auto& entry) { return is_gone(entry.second); });
  std::erase_if(node_ids_, [&](const auto& entry) { return is_gone(entry.first); });
  nodes_after_last_sweep_ = nodes_.size();
}

}  // namespace bulkhead::web
