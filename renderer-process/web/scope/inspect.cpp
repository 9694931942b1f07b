#include "renderer-process/web/scope/inspect.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/text.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/js/promise.h"

namespace bulkhead::web {
namespace {

using js::BuiltInType;

// The same limits as Node's.
constexpr std::size_t kDeepestShown = 2;
constexpr std::size_t kMostItemsShown = 100;

std::string in_quotes(std::string_view text) {
  std::string result = "'";
  for (const char c : text) {
    if (c == '\'' || c == '\\' || c == '\n') result += '\\';
    result += c == '\n' ? 'n' : c;
  }
  return result + '\'';
}

std::string key_text(const std::string& key) {
  const auto is_plain = [](char c) { return is_ascii_alpha(c) || is_ascii_digit(c) || c == '_' || c == '$'; };
  return !key.empty() && !is_ascii_digit(key[0]) && std::ranges::all_of(key, is_plain) ? key : in_quotes(key);
}

std::string primitive_text(const js::Value& value) {
  if (value.is_string()) return in_quotes(value.to_string());
  if (value.is_symbol()) return value.invoke("toString").to_string();
  if (value.is_number() && value.to_number() == 0 && std::signbit(value.to_number())) return "-0";
  return value.to_string() + (value.is_bigint() ? "n" : "");
}

std::string class_name(const js::Value& object) {
  const js::Value name = object.get("constructor").get("name");
  return name.is_string() ? name.to_string() : "Object";
}

class ValuePrinter {
 public:
  std::string text_of(const js::Value& value) {
    if (!value.is_object()) return primitive_text(value);
    if (std::ranges::any_of(path_, [&](const js::Value& outer) { return outer.is_same(value); }))
      return "[Circular]";
    path_.push_back(value);
    std::string text = object_text(value);
    path_.pop_back();
    return text;
  }

 private:
  std::string object_text(const js::Value& object) {
    if (object.is_callable()) {
      const js::Value name = object.get("name");
      return name.is_string() && name.to_boolean() ? "[Function: " + name.to_string() + "]"
                                                   : "[Function (anonymous)]";
    }
    js::Cell* cell = object.cell();
    const BuiltInType type = js::built_in_type(object);
    if (type == BuiltInType::error || type == BuiltInType::regexp ||
        js::as<js::DomException>(cell) != nullptr) {
      return object.to_string();
    }
    if (type == BuiltInType::date) return object.invoke("toJSON").to_string();
    const bool is_list = cell != nullptr && cell->interface().kind == js::Interface::Kind::array_like;
    if (cell != nullptr && !is_list) return describe_cell(*cell);

    const std::string name = class_name(object);
    if (path_.size() > kDeepestShown + 1) return "[" + name + "]";
    if (type == BuiltInType::array || type == BuiltInType::typed_array || is_list)
      return list_text(object, name);
    if (type == BuiltInType::map || type == BuiltInType::set)
      return collection_text(object, name, type == BuiltInType::map);
    if (type == BuiltInType::promise) return promise_text(js::Promise(object));

    const std::vector<std::string> keys = object.own_enumerable_keys();
    return (name == "Object" ? "" : name + ' ') + items("{}", keys.size(), [&](std::size_t i) {
             return key_text(keys[i]) + ": " + text_of(object.get(js::Value::string(keys[i])));
           });
  }

  std::string list_text(const js::Value& list, const std::string& name) {
    const auto length = static_cast<std::uint32_t>(list.get("length").to_int32());
    return (name == "Array" ? "" : fmt::format("{}({}) ", name, length)) +
           items("[]", length,
                 [&](std::size_t i) { return text_of(list.get(js::Value::number(static_cast<double>(i)))); });
  }

  std::string collection_text(const js::Value& collection, const std::string& name, bool has_keys) {
    const std::vector<js::Value> entries = collection.iterate();
    return fmt::format("{}({}) ", name, entries.size()) + items("{}", entries.size(), [&](std::size_t i) {
             return has_keys ? text_of(entries[i].get("0")) + " => " + text_of(entries[i].get("1"))
                             : text_of(entries[i]);
           });
  }

  std::string promise_text(const js::Promise& promise) {
    if (promise.is_pending()) return "Promise { <pending> }";
    return fmt::format("Promise {{ {}{} }}", promise.is_rejected() ? "<rejected> " : "",
                       text_of(promise.result()));
  }

  static std::string items(std::string_view brackets, std::size_t count, const auto& item_text) {
    if (count == 0) return std::string(brackets);
    std::vector<std::string> shown(std::min(count, kMostItemsShown));
    for (std::size_t i = 0; i < shown.size(); ++i) {
      shown[i] = item_text(i);
    }
    if (count > shown.size()) shown.push_back(fmt::format("... {} more items", count - shown.size()));
    return fmt::format("{} {} {}", brackets[0], fmt::join(shown, ", "), brackets[1]);
  }

  std::vector<js::Value> path_;
};

}  // namespace

std::string inspect(const js::Value& value) {
  if (value.is_string()) return value.to_string();
  try {
    return ValuePrinter().text_of(value);
  } catch (const js::Exception& exception) {
    if (exception.is_termination) throw;
    return "[an object that throws when read]";
  }
}

std::string describe_cell(js::Cell& cell) {
  constexpr std::size_t kLongestShown = 40;
  if (const auto* element = js::as<dom::Element>(&cell)) {
    const std::string id = element->id().empty() ? "" : '#' + std::string(element->id());
    return '<' + shorten(std::string(element->local_name()) + id, kLongestShown) + '>';
  }
  if (const auto* text = js::as<dom::CharacterData>(&cell)) {
    return text->node_name() + ' ' + in_quotes(shorten(text->data(), kLongestShown));
  }
  return cell.interface().name;
}

}  // namespace bulkhead::web
