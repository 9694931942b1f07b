// The kinds of <input>, and the syntax of their values. Any thread.
// https://html.spec.whatwg.org/multipage/input.html#states-of-the-type-attribute
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/enum_names.h"

namespace bulkhead::dom {

class Element;

BOOST_DEFINE_ENUM_CLASS(InputType, text, search, tel, url, email, password, number, date, month, week, time,
                        datetime_local, range, color, checkbox, radio, file, hidden, submit, image, reset,
                        button)

// `text` for anything but an <input>.
InputType input_type_of(const Element& element);

// Its value is free text, with a length and a pattern.
constexpr bool is_textual(InputType type) {
  return type <= InputType::password;
}

constexpr bool has_selection_api(InputType type) {
  return is_textual(type) && type != InputType::email;
}

// Its value stands for a number, with a minimum, a maximum and a step.
constexpr bool is_numeric(InputType type) {
  return type >= InputType::number && type <= InputType::range;
}

// The user types its value. Dates and times are typed as they are stored, since there are no pickers.
constexpr bool is_typed(InputType type) {
  return type <= InputType::datetime_local;
}

constexpr bool is_checkable(InputType type) {
  return type == InputType::checkbox || type == InputType::radio;
}

constexpr bool is_button(InputType type) {
  return type >= InputType::submit;
}

// A value of a numeric type as `valueAsNumber` has it, and back. The text is empty if there is no such value.
std::optional<double> value_as_number(InputType type, std::string_view text);
std::string number_as_value(InputType type, double number);

// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-integers
std::optional<int> parse_integer(std::string_view text);

}  // namespace bulkhead::dom
