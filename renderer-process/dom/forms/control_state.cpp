#include "renderer-process/dom/forms/control_state.h"

#include <algorithm>

#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/dom/forms/select_element.h"
#include "renderer-process/dom/forms/step_range.h"
#include "renderer-process/dom/utf16.h"

namespace bulkhead::dom {
namespace {

constexpr std::string_view kBullet = "\u2022";

bool is_invalid_control(const Element& element) {
  const FormControl* control = FormControl::from(&element);
  return control != nullptr && control->will_validate() && control->first_violation();
}

const InputElement* input_with_range(const Element& element) {
  const auto* input = js::as<InputElement>(&element);
  if (input == nullptr || !is_numeric(input->input_type()) || !input->will_validate()) return nullptr;
  const StepRange range = StepRange::of(*input);
  return range.minimum || range.maximum ? input : nullptr;
}

std::string button_label(const InputElement& input) {
  const InputType type = input.input_type();
  if (type == InputType::file)
    return input.value().empty() ? "Choose File" : input.value().substr(input.value().rfind('\\') + 1);
  if (!is_button(type)) return "";
  if (const Name* label = input.attribute(type == InputType::image ? "alt"_name : "value"_name))
    return std::string(*label);
  if (type == InputType::reset) return "Reset";
  return type == InputType::button ? "" : "Submit";
}

// A bullet for each code unit, as in Chromium.
ShownText masked(const ShownText& plain) {
  const auto offset = [&](std::size_t bytes) {
    return utf16_length(std::string_view(plain.text).substr(0, bytes)) * kBullet.size();
  };
  ShownText shown{"", false, offset(plain.selection_start), offset(plain.selection_end), offset(plain.caret)};
  for (const std::size_t size = offset(plain.text.size()); shown.text.size() < size;) {
    shown.text += kBullet;
  }
  return shown;
}

}  // namespace

bool is_checked(const Element& element) {
  if (const auto* input = js::as<InputElement>(&element))
    return is_checkable(input->input_type()) && input->checked();
  const auto* option = js::as<OptionElement>(&element);
  return option != nullptr && option->selected();
}

bool is_indeterminate(const Element& element) {
  const auto* input = js::as<InputElement>(&element);
  if (input == nullptr) return element.is_html("progress"_name) && !element.has_attribute("value"_name);
  if (input->input_type() == InputType::radio) return !input->checked() && input->checked_radio() == nullptr;
  return input->input_type() == InputType::checkbox && input->indeterminate();
}

bool is_default(const Element& element) {
  if (element.is_html("option"_name)) return element.has_attribute("selected"_name);
  if (is_checkable(input_type_of(element))) return element.has_attribute("checked"_name);
  const FormControl* control = FormControl::from(&element);
  return control != nullptr && control->is_submit_button() && control->form() != nullptr &&
         control->form()->default_button() == control;
}

bool is_disabled(const Element& element) {
  return element.is_disabled();
}

bool is_enabled(const Element& element) {
  return element.can_be_disabled() && !element.is_disabled();
}

bool is_required(const Element& element) {
  const FormControl* control = FormControl::from(&element);
  return control != nullptr && control->can_be_required() && element.has_attribute("required"_name);
}

bool is_optional(const Element& element) {
  return element.is_form_control() && !is_required(element);
}

bool is_read_write(const Element& element) {
  const TextControl* control = TextControl::from(&element);
  return control != nullptr ? control->is_editable() : is_editable(element);
}

bool is_text_field(const Element& element) {
  const TextControl* control = TextControl::from(&element);
  return control != nullptr && control->is_text_field();
}

bool is_placeholder_shown(const Element& element) {
  return is_text_field(element) && element.has_attribute("placeholder"_name) &&
         TextControl::from(&element)->text().empty();
}

bool is_invalid(const Element& element) {
  if (const auto* form = js::as<FormElement>(&element))
    return std::ranges::any_of(form->controls(),
                               [](const auto& control) { return is_invalid_control(*control); });
  if (element.is_html("fieldset"_name)) return element.find_descendant(is_invalid_control) != nullptr;
  return is_invalid_control(element);
}

bool is_valid(const Element& element) {
  const FormControl* control = FormControl::from(&element);
  const bool is_judged = element.is_html("form"_name) || element.is_html("fieldset"_name) ||
                         (control != nullptr && control->will_validate());
  return is_judged && !is_invalid(element);
}

bool is_in_range(const Element& element) {
  return input_with_range(element) != nullptr && !is_out_of_range(element);
}

bool is_out_of_range(const Element& element) {
  const InputElement* input = input_with_range(element);
  return input != nullptr &&
         (input->violates(Violation::range_underflow) || input->violates(Violation::range_overflow));
}

ShownText shown_text(const Element& element) {
  if (const auto* select = js::as<SelectElement>(&element)) {
    const OptionElement* option = select->selected_option();
    return {option == nullptr ? "" : option->label()};
  }
  const TextControl* control = TextControl::from(&element);
  if (control == nullptr) return {};
  if (!control->is_text_field()) return {button_label(static_cast<const InputElement&>(element))};
  if (is_placeholder_shown(element))
    return {std::string(element.attribute_or_empty("placeholder"_name)), true};
  const TextSelection selection = control->selection();
  const ShownText plain{control->text(), false, selection.start, selection.end, selection.caret()};
  return input_type_of(element) == InputType::password ? masked(plain) : plain;
}

std::size_t offset_behind_shown(const Element& field, std::size_t shown_offset) {
  const std::string text = TextControl::from(&field)->text();
  if (input_type_of(field) == InputType::password) return byte_offset(text, shown_offset / kBullet.size());
  return std::min(shown_offset, text.size());
}

// https://html.spec.whatwg.org/multipage/form-elements.html#the-meter-element
Gauge Gauge::of(const Element& element) {
  const auto read = [&](const Name& name, double fallback) {
    return value_as_number(InputType::number, element.attribute_or_empty(name)).value_or(fallback);
  };
  const bool is_progress = element.is_html("progress"_name);
  const double minimum = is_progress ? 0 : read("min"_name, 0);
  const double maximum = is_progress && read("max"_name, 1) <= 0 ? 1 : std::max(minimum, read("max"_name, 1));
  const double low = std::clamp(read("low"_name, minimum), minimum, maximum);
  return {.minimum = minimum,
          .value = std::clamp(read("value"_name, 0), minimum, maximum),
          .maximum = maximum,
          .low = low,
          .high = std::clamp(read("high"_name, maximum), low, maximum),
          .optimum = std::clamp(read("optimum"_name, (minimum + maximum) / 2), minimum, maximum)};
}

double range_fraction(const Element& element) {
  Gauge gauge = Gauge::of(element);
  if (const auto* input = js::as<InputElement>(&element);
      input != nullptr && input->input_type() == InputType::range) {
    const StepRange range = StepRange::of(element);
    gauge = {*range.minimum, input->number().value_or(0), *range.maximum};
  }
  return gauge.maximum > gauge.minimum ? (gauge.value - gauge.minimum) / (gauge.maximum - gauge.minimum) : 0;
}

}  // namespace bulkhead::dom
