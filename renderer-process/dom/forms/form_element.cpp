#include "renderer-process/dom/forms/form_element.h"

#include <algorithm>
#include <utility>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/dom/rare_data.h"

namespace bulkhead::dom {
namespace {

bool is_owned_by(const Element& element, const Node& form, const NodeQuery& /*query*/) {
  const FormControl* control = FormControl::from(&element);
  return control != nullptr && control->form() == &form;
}

// The query's first argument, unless it is empty, is the id or name that the control must have.
bool is_in_elements_of(const Element& element, const Node& form, const NodeQuery& query) {
  const Name& name = query.arguments[0];
  return is_owned_by(element, form, query) && input_type_of(element) != InputType::image &&
         (name.empty() || element.id() == name || element.attribute_or_empty("name"_name) == name);
}

Node* whole_tree_if_needed(Node& form) {
  return FormControl::any_has_distant_form() ? &form.root() : nullptr;
}

NodeQuery elements_query(const Name& name = {}) {
  return {.matches = is_in_elements_of,
          .arguments = {name},
          .attributes = {"type"_name, "id"_name, "name"_name},
          .untracked_scope = whole_tree_if_needed};
}

std::shared_ptr<LiveNodes> controls_of(const FormElement& form) {
  return LiveNodes::of(const_cast<FormElement&>(form),
                       {.matches = is_owned_by, .untracked_scope = whole_tree_if_needed});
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

FormControlsCollection::FormControlsCollection(FormElement& form) : HtmlCollection(form, elements_query()) {}

js::Value FormControlsCollection::named_item(const std::string& name) {
  const LiveNodes::Named found = find_named(name);
  if (found.count < 2) return found.count == 0 ? js::Value() : js::Value::of(found.first);
  return js::make<RadioNodeList>(*root(), elements_query(Name(name))).value();
}

std::vector<js::Root<FormControl>> FormElement::controls() const {
  std::vector<js::Root<FormControl>> rooted;
  for (const std::shared_ptr<LiveNodes> all = controls_of(*this); const Node* node : all->nodes()) {
    rooted.emplace_back(FormControl::from(node));
  }
  return rooted;
}

FormControlsCollection& FormElement::elements() {
  return view_of<FormControlsCollection>(*this, View::controls, *this);
}

FormControl* FormElement::default_button() const {
  for (const std::shared_ptr<LiveNodes> all = controls_of(*this); const Node* node : all->nodes()) {
    if (FormControl* control = FormControl::from(node); control->is_submit_button()) return control;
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
  if (is_connected() && !is_listing_entries) send(submitter);
}

void FormElement::submit_implicitly() {
  if (FormControl* button = default_button()) return button->click(true);
  const auto is_field = [](const js::Root<FormControl>& control) {
    const auto* input = js::as<InputElement>(control.get());
    return input != nullptr && input->is_text_field();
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
