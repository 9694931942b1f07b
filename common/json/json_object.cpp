#include "common/json/json_object.h"

#include <boost/json/serialize.hpp>
#include <unicode/unistr.h>

namespace bulkhead {

JsonObject& JsonObject::add(std::string_view key, std::string_view text) {
  std::string valid;
  icu::UnicodeString::fromUTF8(text).toUTF8String(valid);
  return add_json(key, boost::json::serialize(boost::json::string_view(valid)));
}

JsonObject& JsonObject::add(std::string_view key, const std::vector<JsonObject>& objects) {
  std::string elements;
  for (const JsonObject& object : objects) {
    if (!elements.empty()) elements += ',';
    elements += object.text();
  }
  return add_json(key, "[" + elements + "]");
}

JsonObject& JsonObject::add_json(std::string_view key, std::string_view json) {
  members_ += fmt::format("{}\"{}\":{}", members_.empty() ? "" : ",", key, json);
  return *this;
}

}  // namespace bulkhead
