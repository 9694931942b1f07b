#include "renderer-process/dom/forms/form_control.h"

#include "common/text.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/popover.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/dom/tree_mutation.h"

namespace bulkhead::dom {
namespace {

std::size_t controls_with_distant_form = 0;

// What is in a disabled fieldset's first legend stays enabled.
bool is_in_disabled_fieldset(const Element& element) {
  for (const Element* child = &element; const Element* parent = child->parent_element(); child = parent) {
    if (!parent->has_attribute("disabled"_name) || js::as<FieldSetElement>(parent) == nullptr) continue;
    const Element* legend = parent->first_element_child();
    while (legend != nullptr && !legend->is_html("legend"_name)) {
      legend = legend->next_element_sibling();
    }
    if (legend != child) return true;
  }
  return false;
}

// Unlike Node::root(), this is right while a subtree is being connected or disconnected.
const Node& top_of(const Node& node) {
  const Node* top = &node;
  while (top->parent() != nullptr) {
    top = top->parent();
  }
  return *top;
}

}  // namespace

void FormControl::trace(js::Tracer& tracer) const {
  Element::trace(tracer);
  tracer(parser_form_);
}

bool FormControl::is_disabled() const {
  return has_attribute("disabled"_name) || is_in_disabled_fieldset(*this);
}

FormControl* FormControl::from(const Node* node) {
  const Element* element = node == nullptr ? nullptr : node->as_element();
  return element != nullptr && element->is_listed() ? static_cast<FormControl*>(const_cast<Element*>(element))
                                                    : nullptr;
}

bool FormControl::any_has_distant_form() {
  return controls_with_distant_form > 0;
}

FormControl::~FormControl() {
  if (has_distant_form_) --controls_with_distant_form;
}

void FormControl::was_connected() {
  if (parser_form_ != nullptr && parser_form_ == closest_html("form"_name)) set_parser_form(nullptr);
}

void FormControl::was_disconnected() {
  if (parser_form_ != nullptr && &top_of(*parser_form_) != &top_of(*this)) set_parser_form(nullptr);
}

void FormControl::attribute_changed(const Name& name, const Name* value) {
  Element::attribute_changed(name, value);
  if (name == "form"_name) set_parser_form(nullptr);
}

void FormControl::set_parser_form(FormElement* form) {
  parser_form_ = form;
  controls_with_distant_form -= has_distant_form_ ? 1 : 0;
  has_distant_form_ = form != nullptr || has_attribute("form"_name);
  controls_with_distant_form += has_distant_form_ ? 1 : 0;
}

FormElement* FormControl::form() const {
  if (parser_form_ != nullptr && &top_of(*parser_form_) == &top_of(*this)) return parser_form_;
  const Name* id = is_connected() ? attribute("form"_name) : nullptr;
  return js::as<FormElement>(id != nullptr ? element_by_id(*this, *id) : closest_html("form"_name));
}

bool FormControl::will_validate() const {
  return !is_disabled() && closest_html("datalist"_name) == nullptr;
}

bool FormControl::violates(Violation violation) const {
  return violation == Violation::custom_error ? !custom_error_.empty() : breaks_rule(violation);
}

std::optional<Violation> FormControl::first_violation() const {
  for (int i = 0; i <= static_cast<int>(Violation::step_mismatch); ++i) {
    if (violates(Violation{i})) return Violation{i};
  }
  return std::nullopt;
}

void FormControl::set_custom_error(std::string message) {
  custom_error_ = std::move(message);
  report_value_change();
}

bool FormControl::check_validity() {
  if (!will_validate() || !first_violation()) return true;
  fire("invalid", {.cancelable = true});
  return false;
}

bool FormControl::report_validity() {
  if (!will_validate() || !first_violation()) return true;
  if (fire("invalid", {.cancelable = true}) && document().observer() != nullptr)
    document().observer()->focus_requested(*this);
  return false;
}

void FormControl::fire_input_and_change() {
  const js::Root<Element> keep_control(this);
  fire("input", {.bubbles = true, .composed = true});
  fire("change", {.bubbles = true});
}

std::vector<js::Value> FormControl::handler_scopes() const {
  std::vector<js::Value> scopes = Element::handler_scopes();
  if (const FormElement* owner = form()) scopes.insert(scopes.end() - 1, js::Value::of(owner));
  return scopes;
}

void FormControl::report_value_change() {
  if (!is_connected()) return;
  report_state_change();
  for (Element* above = parent_element(); above != nullptr; above = above->parent_element()) {
    if (above->is_listed() && js::as<FieldSetElement>(above) != nullptr) above->report_state_change();
  }
  if (FormElement* owner = form()) owner->report_state_change();
}

void FormControl::submit_form() {
  if (FormElement* owner = form()) owner->request_submit(this);
}

void FormControl::reset_form() {
  if (FormElement* owner = form()) owner->reset();
}

std::string ButtonElement::control_type() const {
  const std::string type = to_ascii_lower(attribute_or_empty("type"_name));
  return type == "button" || type == "reset" ? type : "submit";
}

void ButtonElement::activate(Event& click) {
  if (is_disabled()) return;
  if (form() == nullptr || control_type() == "button")
    return activate_popover_target(*this, click.target->as_node());
  if (is_submit_button()) return submit_form();
  if (control_type() == "reset") reset_form();
}

void OutputElement::reset() {
  const std::string text = default_value();
  default_value_.reset();
  replace_children_with_text(*this, text);
}

void OutputElement::set_value(const std::string& value) {
  default_value_ = default_value();
  replace_children_with_text(*this, value);
}

void OutputElement::set_default_value(const std::string& value) {
  if (!default_value_) return replace_children_with_text(*this, value);
  default_value_ = value;
}

}  // namespace bulkhead::dom
