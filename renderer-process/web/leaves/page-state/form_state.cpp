#include "renderer-process/web/leaves/page-state/form_state.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "common/text.h"
#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/dom/forms/select_element.h"

namespace bulkhead::web {
namespace {

bool may_be_saved(const dom::FormControl& control) {
  const dom::InputType type = dom::input_type_of(control);
  if (!control.is_form_control() || control.is_push_button() || type == dom::InputType::hidden ||
      type == dom::InputType::file)
    return false;
  // A page that lets the user see a password makes its field a text field for a while.
  const auto* input = js::as<dom::InputElement>(&control);
  if (input != nullptr && input->has_been_password()) return false;
  const dom::Element* chooser = control.has_attribute("autocomplete"_name)
                                    ? &control
                                    : static_cast<const dom::Element*>(control.form());
  return chooser == nullptr ||
         !equals_ignoring_case(trim(chooser->attribute_or_empty("autocomplete"_name)), "off");
}

void for_each_field(
    dom::Document& document,
    const std::function<void(dom::FormControl&, const std::string& kind, std::size_t place)>& visit) {
  std::map<std::string, std::size_t> counts;
  document.find_descendant([&](dom::Element& element) {
    dom::FormControl* control = element.is_form_control() ? dom::FormControl::from(&element) : nullptr;
    if (control == nullptr || !may_be_saved(*control)) return false;
    const std::string kind =
        fmt::format("{} {}", control->control_type(), control->attribute_or_empty("name"_name));
    visit(*control, kind, counts[kind]++);
    return false;
  });
}

// A select's value has a digit for each option. Nothing if the control is as its markup made it.
std::optional<std::string> changed_value(const dom::FormControl& control) {
  if (const auto* select = js::as<dom::SelectElement>(&control)) {
    std::string digits;
    bool has_changed = false;
    for (const dom::OptionElement* option : select->options()) {
      digits += option->selected() ? '1' : '0';
      has_changed |= option->has_own_selectedness();
    }
    return has_changed ? std::optional(digits) : std::nullopt;
  }
  if (dom::is_checkable(dom::input_type_of(control))) {
    const bool is_checked = static_cast<const dom::InputElement&>(control).checked();
    return is_checked != control.has_attribute("checked"_name) ? std::optional(is_checked ? "1" : "0")
                                                               : std::nullopt;
  }
  const dom::TextControl* text = dom::TextControl::from(&control);
  return text != nullptr && text->has_own_value() ? std::optional(text->value()) : std::nullopt;
}

void restore_value(dom::FormControl& control, const std::string& value) {
  if (const auto* select = js::as<dom::SelectElement>(&control)) {
    const std::vector<dom::OptionElement*> options = select->options();
    for (std::size_t i = 0; options.size() == value.size() && i < options.size(); ++i) {
      if (value[i] == '1' || select->is_multiple()) options[i]->set_selected(value[i] == '1');
    }
  } else if (dom::is_checkable(dom::input_type_of(control))) {
    static_cast<dom::InputElement&>(control).set_checked(value == "1");
  } else if (dom::TextControl* text = dom::TextControl::from(&control)) {
    text->set_value(value);
  }
}

}  // namespace

std::vector<msg::SavedField> changed_fields(dom::Document& document) {
  std::vector<msg::SavedField> fields;
  std::size_t room = msg::kLargestFormState;
  for_each_field(document, [&](dom::FormControl& control, const std::string& kind, std::size_t place) {
    std::optional<std::string> value = changed_value(control);
    if (!value) return;
    std::string key = fmt::format("{} {}", place, kind);
    if (key.size() + value->size() > room || fields.size() == msg::kMostSavedFields) return;
    room -= key.size() + value->size();
    fields.push_back({std::move(key), std::move(*value)});
  });
  return fields;
}

void restore_fields(dom::Document& document, const std::vector<msg::SavedField>& fields) {
  if (fields.empty()) return;
  std::map<std::string_view, const std::string*> values;
  for (const msg::SavedField& field : fields) {
    values.emplace(field.key, &field.value);
  }
  for_each_field(document, [&](dom::FormControl& control, const std::string& kind, std::size_t place) {
    if (const auto found = values.find(fmt::format("{} {}", place, kind)); found != values.end())
      restore_value(control, *found->second);
  });
}

}  // namespace bulkhead::web
