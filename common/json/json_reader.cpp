#include "common/json/json_reader.h"

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>

#include <algorithm>
#include <charconv>
#include <limits>

namespace bulkhead {

namespace json = boost::json;

namespace {

// Copying and destroying a value recurse, as parsing does, so its depth must not be able to fill the stack.
constexpr std::size_t kDeepestValue = 1000;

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

}  // namespace

Result<json::value> parse_json(std::string_view text, InvalidUtf8 invalid) {
  const std::string mended = without_lone_surrogates(text);
  json::basic_parser<ExactBuilder> parser(
      json::parse_options{.max_depth = kDeepestValue, .allow_invalid_utf8 = invalid == InvalidUtf8::keep});
  ExactBuilder::Failure error;
  const std::size_t used = parser.write_some(false, mended.data(), mended.size(), error);
  if (!error && used < mended.size()) error = json::error::extra_data;
  if (error) return fail("{} at byte {}", error.message(), used);
  return parser.handler().stack.release();
}

Result<json::object> parse_json_object(std::string_view text, InvalidUtf8 invalid) {
  Result<json::value> parsed = parse_json(text, invalid);
  if (!parsed) return parsed.error();
  if (!parsed->is_object()) return fail("it is not an object");
  return std::move(parsed->get_object());
}

std::optional<std::string> find_text(const json::object& object, std::string_view member) {
  const json::value* value = object.if_contains(member);
  return value && value->is_string() ? std::optional(std::string(value->get_string())) : std::nullopt;
}

std::optional<double> find_number(const json::object& object, std::string_view member) {
  const json::value* value = object.if_contains(member);
  return value && value->is_number() ? std::optional(value->to_number<double>()) : std::nullopt;
}

std::optional<bool> find_flag(const json::object& object, std::string_view member) {
  const json::value* value = object.if_contains(member);
  return value && value->is_bool() ? std::optional(value->get_bool()) : std::nullopt;
}

std::string text_of(const json::object& object, std::string_view member) {
  return find_text(object, member).value_or("");
}

double number_of(const json::object& object, std::string_view member) {
  return find_number(object, member).value_or(0);
}

int integer_of(const json::object& object, std::string_view member) {
  using Limits = std::numeric_limits<int>;
  return static_cast<int>(std::clamp<double>(number_of(object, member), Limits::min(), Limits::max()));
}

bool flag_of(const json::object& object, std::string_view member) {
  return find_flag(object, member).value_or(false);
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
