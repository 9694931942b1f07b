#include "renderer-process/web/leaves/forms/entry_list.h"

#include "common/text.h"
#include "renderer-process/dom/direction.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/dom/forms/select_element.h"
#include "renderer-process/layout/box.h"
#include "renderer-process/web/leaves/forms/chosen_files.h"
#include "renderer-process/web/page/rendering/view.h"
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

// A field departs from other elements in two ways: `dir=auto` goes by its value, and a telephone number does
// not inherit a direction. https://html.spec.whatwg.org/multipage/dom.html#the-directionality
bool is_right_to_left(const dom::TextControl& field) {
  const std::string given = to_ascii_lower(field.attribute_or_empty("dir"_name));
  if (given == "auto") return dom::starts_right_to_left(field.value());
  if (dom::input_type_of(field) == InputType::tel) return given == "rtl";
  return dom::is_right_to_left(field);
}

// With `wrap=hard`, a text area has a line feed wherever its text wraps on the screen.
// https://html.spec.whatwg.org/multipage/form-elements.html#textarea-wrapping-transformation
std::string submitted_value(dom::TextControl& field) {
  std::string value = field.value();
  const bool wraps =
      field.is_multi_line() && equals_ignoring_case(field.attribute_or_empty("wrap"_name), "hard");
  View* view = wraps && !value.empty() ? View::of(field) : nullptr;
  const layout::Box* box = view == nullptr ? nullptr : view->box_of(field);
  const layout::Box* text = box == nullptr ? nullptr : box->first_child();
  if (text == nullptr || !text->shows_source_text) return value;
  const std::span<const layout::Fragment> fragments = text->fragments();
  for (std::size_t at = fragments.size(); at-- > 1;) {
    const std::size_t start = text->words_of(fragments[at]).front().offset;
    if (start < value.size() && value[start - 1] != '\n' && fragments[at].rect.y != fragments[at - 1].rect.y)
      value.insert(start, "\n");
  }
  return value;
}

void append_entries(FormData& data, dom::FormControl& control, const std::string& encoding) {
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
    const std::vector<File*>& files = files_of(static_cast<dom::InputElement&>(control))->files;
    for (File* file : files) {
      data.append({.name = name, .file = file});
    }
    if (!files.empty()) return;
    const auto nothing = std::make_shared<const BlobData>("", "application/octet-stream");
    data.append({.name = name, .file = js::make<File>(nothing, "").get()});
  } else if (type == InputType::hidden && equals_ignoring_case(name, "_charset_")) {
    data.append({name, encoding});
  } else if (type == InputType::submit && !control.has_attribute("value"_name)) {
    data.append({name, "Submit"});
  } else {
    dom::TextControl* field = dom::TextControl::from(&control);
    if (field == nullptr) return data.append({name, std::string(control.attribute_or_empty("value"_name))});
    data.append({name, submitted_value(*field)});
    const std::string_view direction_name = control.attribute_or_empty("dirname"_name);
    if (!direction_name.empty() &&
        (dom::is_textual(type) || type == InputType::hidden || type == InputType::submit))
      data.append({std::string(direction_name), is_right_to_left(*field) ? "rtl" : "ltr"});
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
