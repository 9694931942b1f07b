#include "renderer-process/dom/form_element.h"

#include <algorithm>
#include <utility>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/input_element.h"
#include "renderer-process/dom/rare_data.h"

namespace bulkhead::dom {
namespace {

std::vector<Node*> controls_owned_by(const Node& form) {
  return const_cast<Node&>(form).root().filter_descendants([&](const Element& element) {
    const FormControl* control = FormControl::from(&element);
    return control != nullptr && control->form() == &form;
  });
}

std::vector<Node*> listed_controls(const Node& form) {
  std::vector<Node*> controls = controls_owned_by(form);
  std::erase_if(controls, [](Node* node) { return input_type_of(*node->as_element()) == InputType::image; });
  return controls;
}

bool answers_to(const Node* node, const std::string& name) {
  const Element& element = *node->as_element();
  return !name.empty() && (element.id() == name || element.attribute_or_empty("name"_name) == name);
}

InputElement* as_radio(Node* node) {
  auto* input = js::as<InputElement>(node);
  return input != nullptr && input->input_type() == InputType::radio ? input : nullptr;
}

}  // namespace

std::string RadioNodeList::value() {
  for (Node* node : nodes()) {
    if (const InputElement* radio = as_radio(node); radio != nullptr && radio->checked())
      return radio->value();
  }
  return "";
}

void RadioNodeList::set_value(const std::string& value) {
  for (Node* node : nodes()) {
    if (InputElement* radio = as_radio(node); radio != nullptr && radio->value() == value)
      return radio->set_checked(true);
  }
}

FormControlsCollection::FormControlsCollection(FormElement& form) : HtmlCollection(form, listed_controls) {}

js::Value FormControlsCollection::named_item(const std::string& name) {
  if (std::ranges::count_if(nodes(), [&](const Node* node) { return answers_to(node, name); }) < 2)
    return HtmlCollection::named_item(name);
  const auto find_namesakes = [name](const Node& form) {
    std::vector<Node*> controls = listed_controls(form);
    std::erase_if(controls, [&](const Node* node) { return !answers_to(node, name); });
    return controls;
  };
  return js::make<RadioNodeList>(*root(), find_namesakes).value();
}

std::vector<js::Root<FormControl>> FormElement::controls() const {
  std::vector<js::Root<FormControl>> rooted;
  for (const Node* node : controls_owned_by(*this)) {
    rooted.emplace_back(FormControl::from(node));
  }
  return rooted;
}

FormControlsCollection& FormElement::elements() {
  return view_of<FormControlsCollection>(*this, View::controls, *this);
}

FormControl* FormElement::default_button() const {
  for (const js::Root<FormControl>& control : controls()) {
    if (control->is_submit_button()) return control.get();
  }
  return nullptr;
}

bool FormElement::validate(bool reports) {
  std::vector<js::Root<FormControl>> invalid = controls();
  std::erase_if(invalid,
                [](const auto& control) { return !control->will_validate() || !control->first_violation(); });
  js::Root<FormControl> first_unhandled;
  for (const js::Root<FormControl>& control : invalid) {
    if (control->fire("invalid", {.cancelable = true}) && !first_unhandled) first_unhandled = control;
  }
  if (reports && first_unhandled && document().observer() != nullptr)
    document().observer()->focus_requested(*first_unhandled);
  return invalid.empty();
}

void FormElement::request_submit(FormControl* submitter) {
  if (!is_connected() || is_listing_entries || std::exchange(is_submitting_, true)) return;
  const js::Root<FormElement> keep_form(this);
  const js::Root<Event> event =
      js::make<Event>("submit", EventFlags{.bubbles = true, .cancelable = true}, submit_event_interface);
  event->set_field("submitter", js::Value::of(submitter));
  const bool skips_validation = has_attribute("novalidate"_name) ||
                                (submitter != nullptr && submitter->has_attribute("formnovalidate"_name));
  const bool goes_ahead = (skips_validation || report_validity()) && fire(*event);
  is_submitting_ = false;
  if (goes_ahead) submit(submitter);
}

void FormElement::submit(FormControl* submitter) {
  DocumentObserver* observer = document().observer();
  if (observer != nullptr && is_connected() && !is_listing_entries)
    observer->form_submitted(*this, submitter);
}

void FormElement::submit_implicitly() {
  if (FormControl* button = default_button()) return button->click(true);
  const auto is_field = [](const js::Root<FormControl>& control) {
    return control->is_html("input"_name) && is_typed(input_type_of(*control));
  };
  if (std::ranges::count_if(controls(), is_field) == 1) request_submit(nullptr);
}

void FormElement::reset() {
  if (std::exchange(is_resetting_, true)) return;
  const js::Root<FormElement> keep_form(this);
  if (fire("reset", {.bubbles = true, .cancelable = true})) {
    for (const js::Root<FormControl>& control : controls()) {
      control->reset();
    }
  }
  is_resetting_ = false;
}

}  // namespace bulkhead::dom
