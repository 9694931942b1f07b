#include "renderer-process/web/leaves/forms/entry_list.h"

#include "common/text.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/dom/forms/select_element.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

using dom::InputType;

bool is_submitted(const dom::FormControl& control, const dom::FormControl* submitter) {
  if ((!control.is_form_control() && control.custom_submission_value().is_nullish()) ||
      control.is_disabled() || control.closest_html("datalist"_name) != nullptr)
    return false;
  const InputType type = dom::input_type_of(control);
  if (control.is_push_button()) return &control == submitter;
  return !dom::is_checkable(type) || static_cast<const dom::InputElement&>(control).checked();
}

void append_entries(FormData& data, const dom::FormControl& control, const std::string& encoding) {
  const std::string name(control.attribute_or_empty("name"_name));
  const InputType type = dom::input_type_of(control);
  if (type == InputType::image) {
    const std::string prefix = name.empty() ? "" : name + '.';
    data.append({prefix + 'x', "0"});
    return data.append({prefix + 'y', "0"});
  }
  const js::Value custom = control.custom_submission_value();
  if (const auto* entries = js::as<FormData>(custom.cell())) {
    for (const FormEntry& entry : entries->entries()) {
      data.append(entry);
    }
    return;
  }
  if (name.empty()) return;

  if (!custom.is_nullish()) {
    auto* file = js::as<File>(custom.cell());
    data.append({name, file != nullptr ? "" : custom.to_string(), file});
  } else if (const auto* select = js::as<dom::SelectElement>(&control)) {
    for (const dom::OptionElement* option : select->options()) {
      if (option->selected() && !option->is_disabled()) data.append({name, option->value()});
    }
  } else if (type == InputType::file) {
    const auto nothing = std::make_shared<const BlobData>("", "application/octet-stream");
    data.append({.name = name, .file = js::make<File>(nothing, "").get()});
  } else if (type == InputType::hidden && equals_ignoring_case(name, "_charset_")) {
    data.append({name, encoding});
  } else if (type == InputType::submit && !control.has_attribute("value"_name)) {
    data.append({name, "Submit"});
  } else {
    const dom::TextControl* field = dom::TextControl::from(&control);
    data.append(
        {name, field != nullptr ? field->value() : std::string(control.attribute_or_empty("value"_name))});
  }
}

}  // namespace

js::Root<FormData> list_entries(dom::FormElement& form, const dom::FormControl* submitter,
                                const std::string& encoding) {
  if (form.is_listing_entries)
    throw js::dom_exception("InvalidStateError", "the form's entries are already being listed");
  const js::Root<FormData> shown = js::make<FormData>();
  for (const js::Root<dom::FormControl>& control : form.controls()) {
    if (is_submitted(*control, submitter)) append_entries(*shown, *control, encoding);
  }
  const js::Root<dom::Event> event =
      make_event(form_data_event_interface, "formdata", {{"formData", shown.value()}}, {.bubbles = true});
  form.is_listing_entries = true;
  form.fire(*event);
  form.is_listing_entries = false;

  js::Root<FormData> copy = js::make<FormData>();
  for (const FormEntry& entry : shown->entries()) {
    copy->append(entry);
  }
  return copy;
}

dom::FormControl* checked_submitter(const dom::FormElement& form, std::optional<dom::Element*> given) {
  if (given.value_or(nullptr) == nullptr) return nullptr;
  dom::FormControl* control = dom::FormControl::from(*given);
  if (control == nullptr || !control->is_submit_button())
    throw js::type_error("the submitter is not a submit button");
  if (control->form() != &form)
    throw js::dom_exception("NotFoundError", "the submitter belongs to another form");
  return control;
}

}  // namespace bulkhead::web
