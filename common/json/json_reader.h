// Parses JSON text, and reads the members of its objects. Any thread.
#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.h"

namespace bulkhead {

enum class InvalidUtf8 { refuse, keep };

// Use this, not boost::json::parse(), whose fractions can be off in the last digit, and which refuses the
// lone surrogates that JSON.stringify writes. Here those become U+FFFD.
Result<boost::json::value> parse_json(std::string_view text, InvalidUtf8 invalid = InvalidUtf8::refuse);
// It also fails if the text holds some other kind of value.
Result<boost::json::object> parse_json_object(std::string_view text,
                                              InvalidUtf8 invalid = InvalidUtf8::refuse);

// None if the member is absent or has another type.
std::optional<std::string> find_text(const boost::json::object& object, std::string_view member);
std::optional<double> find_number(const boost::json::object& object, std::string_view member);
std::optional<bool> find_flag(const boost::json::object& object, std::string_view member);

// For these, a member that is absent or has another type reads as empty, zero or false.
std::string text_of(const boost::json::object& object, std::string_view member);
double number_of(const boost::json::object& object, std::string_view member);
int integer_of(const boost::json::object& object, std::string_view member);
bool flag_of(const boost::json::object& object, std::string_view member);
const boost::json::object& object_of(const boost::json::object& object, std::string_view member);
// The objects in an array.
std::vector<std::reference_wrapper<const boost::json::object>> objects_of(const boost::json::object& object,
                                                                          std::string_view member);

}  // namespace bulkhead
