// Builds the text of a JSON object, on one line. A value; any thread.
//
// Boost.JSON quotes the strings. Its own values are not used, because they write 0.1 as 1E-1.
#pragma once

#include <fmt/core.h>

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead {

class JsonObject {
 public:
  // Bytes that are not UTF-8 become U+FFFD.
  JsonObject& add(std::string_view key, std::string_view text);
  JsonObject& add(std::string_view key, const JsonObject& object) { return add_json(key, object.text()); }
  JsonObject& add(std::string_view key, const std::vector<JsonObject>& objects);

  template <typename Number>
    requires std::integral<Number> || std::floating_point<Number>
  JsonObject& add(std::string_view key, Number number) {
    return add_json(key, fmt::format("{}", number));
  }

  // `json` is valid JSON already.
  JsonObject& add_json(std::string_view key, std::string_view json);

  std::string text() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

}  // namespace bulkhead
