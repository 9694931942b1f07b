#include "renderer-process/web/leaves/forms/validation_messages.h"

#include <fmt/core.h>

#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/dom/forms/select_element.h"

namespace bulkhead::web {
namespace {

std::string_view missing_value_message(const dom::FormControl& control) {
  const dom::InputType type = dom::input_type_of(control);
  if (js::as<dom::SelectElement>(&control) != nullptr) return "Please select an item in the list.";
  if (type == dom::InputType::checkbox) return "Please check this box if you want to proceed.";
  if (type == dom::InputType::radio) return "Please select one of these options.";
  return type == dom::InputType::file ? "Please select a file." : "Please fill out this field.";
}

}  // namespace

std::string validation_message(const dom::FormControl& control) {
  const std::optional<dom::Violation> violation = control.first_violation();
  if (!violation || !control.will_validate()) return "";
  const dom::InputType type = dom::input_type_of(control);
  const auto limit = [&](const dom::Name& name) { return control.attribute_or_empty(name); };
  using enum dom::Violation;
  switch (*violation) {
    case custom_error:
      return control.custom_error();
    case value_missing:
      return std::string(missing_value_message(control));
    case type_mismatch:
      return type == dom::InputType::url ? "Please enter a URL." : "Please enter an email address.";
    case pattern_mismatch:
      return "Please match the requested format.";
    case too_long:
      return fmt::format("Please shorten this text to {} characters or less.", limit("maxlength"_name));
    case too_short:
      return fmt::format("Please lengthen this text to {} characters or more.", limit("minlength"_name));
    case range_underflow:
      return fmt::format("Value must be greater than or equal to {}.", limit("min"_name));
    case range_overflow:
      return fmt::format("Value must be less than or equal to {}.", limit("max"_name));
    case bad_input:
    case step_mismatch:
      break;
  }
  return "Please enter a valid value.";
}

}  // namespace bulkhead::web
