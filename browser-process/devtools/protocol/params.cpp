#include "browser-process/devtools/protocol/params.h"

#include <boost/json/serialize.hpp>

#include <cmath>

#include "common/json/json_reader.h"

namespace bulkhead::devtools {
namespace {

namespace json = boost::json;

constexpr double kLargestExactInteger = 0x1p53;

template <typename T>
T required(std::optional<T> value, std::string_view name, std::string_view problem = "is missing") {
  if (!value) throw Params::invalid(name, problem);
  return std::move(*value);
}

const json::array& array_in(const json::value* member, std::string_view name) {
  if (member == nullptr || !member->is_array()) throw Params::invalid(name, "must be an array");
  return member->get_array();
}

}  // namespace

Params Params::parse(std::string_view text) {
  Result<json::value> parsed = parse_json(text);
  if (!parsed)
    throw ProtocolError{"Message must be valid JSON: " + parsed.error().message, ErrorCode::parse_error};
  if (!parsed->is_object()) throw ProtocolError{"Message must be an object", ErrorCode::invalid_request};
  return Params(std::make_shared<json::value>(std::move(*parsed)));
}

ProtocolError Params::invalid(std::string_view name, std::string_view problem) {
  return {fmt::format("Invalid parameters: '{}' {}", name, problem), ErrorCode::invalid_params};
}

const json::value* Params::find(std::string_view name) const {
  return object_ ? object_->get_object().if_contains(name) : nullptr;
}

std::vector<std::string> Params::names() const {
  std::vector<std::string> names;
  if (!object_) return names;
  for (const json::key_value_pair& member : object_->get_object()) {
    names.emplace_back(member.key());
  }
  return names;
}

std::string Params::text(std::string_view name, std::optional<std::string> fallback) const {
  if (!has(name)) return required(std::move(fallback), name);
  return required(find_text(object_->get_object(), name), name, "must be a string");
}

std::optional<std::string> Params::optional_text(std::string_view name) const {
  return has(name) ? std::optional(text(name)) : std::nullopt;
}

bool Params::flag(std::string_view name, std::optional<bool> fallback) const {
  if (!has(name)) return required(fallback, name);
  return required(find_flag(object_->get_object(), name), name, "must be true or false");
}

double Params::number(std::string_view name, std::optional<double> fallback) const {
  if (!has(name)) return required(fallback, name);
  const double number = find_number(object_->get_object(), name).value_or(NAN);
  if (!(std::abs(number) <= kLargestExactInteger)) throw invalid(name, "must be a number within 2^53");
  return number;
}

std::int64_t Params::integer(std::string_view name, std::optional<std::int64_t> fallback) const {
  if (!has(name)) return required(fallback, name);
  const double value = number(name);
  if (value != std::trunc(value)) throw invalid(name, "must be an integer");
  return static_cast<std::int64_t>(value);
}

Params Params::object(std::string_view name) const {
  const json::value* member = find(name);
  if (member == nullptr || !member->is_object()) throw invalid(name, "must be an object");
  return Params({object_, member});
}

std::vector<Params> Params::objects(std::string_view name) const {
  std::vector<Params> objects;
  for (const json::value& element : array_in(find(name), name)) {
    if (!element.is_object()) throw invalid(name, "must hold only objects");
    objects.push_back(Params({object_, &element}));
  }
  return objects;
}

std::vector<std::string> Params::texts(std::string_view name) const {
  std::vector<std::string> texts;
  for (const json::value& element : array_in(find(name), name)) {
    if (!element.is_string()) throw invalid(name, "must hold only strings");
    texts.emplace_back(element.get_string());
  }
  return texts;
}

std::optional<std::string> Params::json(std::string_view name) const {
  const boost::json::value* member = find(name);
  return member != nullptr ? std::optional(boost::json::serialize(*member)) : std::nullopt;
}

}  // namespace bulkhead::devtools
