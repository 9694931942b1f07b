#include "tools/shell-client/json_members.h"

#include <algorithm>
#include <limits>

namespace bulkhead {

namespace json = boost::json;

std::string text_of(const json::object& object, std::string_view member) {
  const json::value* value = object.if_contains(member);
  return value && value->is_string() ? std::string(value->get_string()) : std::string();
}

double number_of(const json::object& object, std::string_view member) {
  const json::value* value = object.if_contains(member);
  return value && value->is_number() ? value->to_number<double>() : 0;
}

int integer_of(const json::object& object, std::string_view member) {
  using Limits = std::numeric_limits<int>;
  return static_cast<int>(std::clamp<double>(number_of(object, member), Limits::min(), Limits::max()));
}

bool flag_of(const json::object& object, std::string_view member) {
  const json::value* value = object.if_contains(member);
  return value && *value == true;
}

const json::object& object_of(const json::object& object, std::string_view member) {
  static const json::object empty;
  const json::value* value = object.if_contains(member);
  return value && value->is_object() ? value->get_object() : empty;
}

std::vector<std::reference_wrapper<const json::object>> objects_of(const json::object& object,
                                                                   std::string_view member) {
  std::vector<std::reference_wrapper<const json::object>> objects;
  const json::value* value = object.if_contains(member);
  if (!value || !value->is_array()) return objects;
  for (const json::value& item : value->get_array()) {
    if (item.is_object()) objects.emplace_back(item.get_object());
  }
  return objects;
}

}  // namespace bulkhead
