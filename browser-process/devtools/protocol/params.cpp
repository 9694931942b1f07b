#include "browser-process/devtools/protocol/params.h"

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <boost/json/value_stack.hpp>

#include <charconv>
#include <cmath>

namespace bulkhead::devtools {
namespace {

namespace json = boost::json;

constexpr std::size_t kDeepestMessage = 1000;
constexpr double kLargestExactInteger = 0x1p53;

// Builds a value as Boost.JSON does, except that its own fractions can be off in the last digit.
struct ExactBuilder {
  using Text = json::string_view;
  using Failure = json::error_code;

  static constexpr std::size_t max_object_size = json::object::max_size();
  static constexpr std::size_t max_array_size = json::array::max_size();
  static constexpr std::size_t max_key_size = json::string::max_size();
  static constexpr std::size_t max_string_size = json::string::max_size();

  bool on_document_begin(Failure& /*error*/) {
    stack.reset();
    return true;
  }
  bool on_array_end(std::size_t size, Failure& /*error*/) {
    stack.push_array(size);
    return true;
  }
  bool on_object_end(std::size_t size, Failure& /*error*/) {
    stack.push_object(size);
    return true;
  }
  bool on_string_part(Text text, std::size_t /*size*/, Failure& /*error*/) {
    stack.push_chars(text);
    return true;
  }
  bool on_string(Text text, std::size_t /*size*/, Failure& /*error*/) {
    stack.push_string(text);
    return true;
  }
  bool on_key_part(Text text, std::size_t /*size*/, Failure& /*error*/) {
    stack.push_chars(text);
    return true;
  }
  bool on_key(Text text, std::size_t /*size*/, Failure& /*error*/) {
    stack.push_key(text);
    return true;
  }
  bool on_int64(std::int64_t number, Text /*text*/, Failure& /*error*/) {
    stack.push_int64(number);
    return true;
  }
  bool on_uint64(std::uint64_t number, Text /*text*/, Failure& /*error*/) {
    stack.push_uint64(number);
    return true;
  }
  bool on_bool(bool value, Failure& /*error*/) {
    stack.push_bool(value);
    return true;
  }
  bool on_null(Failure& /*error*/) {
    stack.push_null();
    return true;
  }

  bool on_double(double number, Text text, Failure& /*error*/) {
    std::from_chars(text.data(), text.data() + text.size(), number);
    stack.push_double(number);
    return true;
  }

  static bool on_document_end(Failure& /*error*/) { return true; }
  static bool on_array_begin(Failure& /*error*/) { return true; }
  static bool on_object_begin(Failure& /*error*/) { return true; }
  static bool on_number_part(Text /*text*/, Failure& /*error*/) { return true; }
  static bool on_comment_part(Text /*text*/, Failure& /*error*/) { return true; }
  static bool on_comment(Text /*text*/, Failure& /*error*/) { return true; }

  json::value_stack stack;
};

// The UTF-16 code unit that is escaped at the start of `text`, or zero.
unsigned escaped_unit(std::string_view text) {
  unsigned unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u")) return 0;
  return std::from_chars(&text[2], &text[2] + 4, unit, 16).ptr == &text[2] + 4 ? unit : 0;
}

// JSON.stringify writes these for half of a pair, and Boost.JSON refuses them.
std::string without_lone_surrogates(std::string_view text) {
  const auto is_leading = [](unsigned unit) { return unit >= 0xd800 && unit < 0xdc00; };
  const auto is_trailing = [](unsigned unit) { return unit >= 0xdc00 && unit < 0xe000; };
  std::string mended(text);
  for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 2)) {
    const unsigned unit = escaped_unit(text.substr(at));
    if (is_leading(unit) && is_trailing(escaped_unit(text.substr(at + 6)))) {
      at += 6;
    } else if (is_leading(unit) || is_trailing(unit)) {
      mended.replace(at + 2, 4, "fffd");
    }
  }
  return mended;
}

Result<json::value> parse_exactly(std::string_view text) {
  const std::string mended = without_lone_surrogates(text);
  json::basic_parser<ExactBuilder> parser(json::parse_options{.max_depth = kDeepestMessage});
  json::error_code error;
  const std::size_t used = parser.write_some(false, mended.data(), mended.size(), error);
  if (!error && used < mended.size()) error = json::error::extra_data;
  if (error) return fail("Message must be valid JSON: {} at byte {}", error.message(), used);
  return parser.handler().stack.release();
}

template <typename T>
T required(std::optional<T> fallback, std::string_view name) {
  if (!fallback) throw Params::invalid(name, "is missing");
  return std::move(*fallback);
}

const json::array& array_in(const json::value* member, std::string_view name) {
  if (member == nullptr || !member->is_array()) throw Params::invalid(name, "must be an array");
  return member->get_array();
}

}  // namespace

bool is_json(std::string_view text) {
  return static_cast<bool>(parse_exactly(text));
}

Params Params::parse(std::string_view text) {
  Result<json::value> parsed = parse_exactly(text);
  if (!parsed) throw ProtocolError{parsed.error().message, ErrorCode::parse_error};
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
  const json::value* member = find(name);
  if (member == nullptr) return required(std::move(fallback), name);
  if (!member->is_string()) throw invalid(name, "must be a string");
  return std::string(member->get_string());
}

std::optional<std::string> Params::optional_text(std::string_view name) const {
  return has(name) ? std::optional(text(name)) : std::nullopt;
}

bool Params::flag(std::string_view name, std::optional<bool> fallback) const {
  const json::value* member = find(name);
  if (member == nullptr) return required(fallback, name);
  if (!member->is_bool()) throw invalid(name, "must be true or false");
  return member->get_bool();
}

double Params::number(std::string_view name, std::optional<double> fallback) const {
  const json::value* member = find(name);
  if (member == nullptr) return required(fallback, name);
  const double number = member->is_number() ? member->to_number<double>() : NAN;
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
