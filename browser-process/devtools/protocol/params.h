// A JSON object from a client, read by name. What is missing or of the wrong type throws a ProtocolError
// that names it. A value; any thread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "browser-process/devtools/protocol/protocol_error.h"

namespace boost::json {
class value;
}

namespace bulkhead::devtools {

class Params {
 public:
  Params() = default;  // No members.
  static Params parse(std::string_view text);

  bool has(std::string_view name) const { return find(name) != nullptr; }
  std::vector<std::string> names() const;

  // With a fallback, the member is optional.
  std::string text(std::string_view name, std::optional<std::string> fallback = {}) const;
  bool flag(std::string_view name, std::optional<bool> fallback = {}) const;
  double number(std::string_view name, std::optional<double> fallback = {}) const;
  std::int64_t integer(std::string_view name, std::optional<std::int64_t> fallback = {}) const;
  std::optional<std::string> optional_text(std::string_view name) const;

  Params object(std::string_view name) const;
  std::vector<Params> objects(std::string_view name) const;
  std::vector<std::string> texts(std::string_view name) const;

  // A member of any type, as JSON.
  std::optional<std::string> json(std::string_view name) const;

  static ProtocolError invalid(std::string_view name, std::string_view problem);

 private:
  explicit Params(std::shared_ptr<const boost::json::value> object) : object_(std::move(object)) {}

  const boost::json::value* find(std::string_view name) const;

  std::shared_ptr<const boost::json::value> object_;
};

}  // namespace bulkhead::devtools
