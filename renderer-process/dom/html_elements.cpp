#include "renderer-process/dom/html_elements.h"

#include <algorithm>
#include <array>

#include "common/text.h"
#include "renderer-process/dom/document.h"

namespace bulkhead::dom {
namespace {

constexpr auto kInputTypes = std::to_array<std::string_view>(
    {"button", "checkbox", "color",  "date",   "datetime-local", "email", "file",
     "hidden", "image",    "month",  "number", "password",       "radio", "range",
     "reset",  "search",   "submit", "tel",    "time",           "url",   "week"});

const Element* form_around(const Element* element) {
  while (element != nullptr && !element->is_html("form")) {
    element = element->parent_element();
  }
  return element;
}

}  // namespace

std::optional<Url> AnchorElement::url() const {
  const std::string* href = attribute("href");
  return href == nullptr ? std::nullopt : document().resolve(*href);
}

void AnchorElement::activate(Event& /*click*/) {
  DocumentObserver* observer = document().observer();
  if (const std::optional<Url> target = url(); target && observer != nullptr)
    observer->link_activated(*this, *target);
}

void InputElement::trace(js::Tracer& tracer) const {
  Element::trace(tracer);
  tracer(previously_checked_radio_);
}

std::string InputElement::input_type() const {
  const std::string type = to_ascii_lower(attribute_or_empty("type"));
  return std::ranges::find(kInputTypes, type) == kInputTypes.end() ? "text" : type;
}

std::string InputElement::value() const {
  if (is_checkable()) return has_attribute("value") ? *attribute("value") : "on";
  return value_.value_or(std::string(attribute_or_empty("value")));
}

void InputElement::set_value(std::string value) {
  if (is_checkable() || input_type() == "hidden") return set_attribute("value", std::move(value));
  std::erase_if(value, [](char c) { return c == '\n' || c == '\r'; });
  value_ = std::move(value);
}

InputElement* InputElement::checked_radio_in_group() {
  const std::string_view group = attribute_or_empty("name");
  if (input_type() != "radio" || group.empty()) return nullptr;
  return js::as<InputElement>(root().find_descendant([&](Element& element) {
    const InputElement* other = js::as<InputElement>(&element);
    return other != nullptr && other != this && other->checked() && other->input_type() == "radio" &&
           other->attribute_or_empty("name") == group && form_around(other) == form_around(this);
  }));
}

void InputElement::set_checked(bool checked) {
  checked_ = checked;
  while (InputElement* other = checked ? checked_radio_in_group() : nullptr) {
    other->checked_ = false;
  }
}

// A box is toggled before the click's listeners run, and toggled back if they cancel it.
void InputElement::will_activate() {
  if (!is_checkable()) return;
  was_checked_ = checked();
  previously_checked_radio_ = checked_radio_in_group();
  set_checked(input_type() == "radio" || !was_checked_);
}

void InputElement::cancel_activation() {
  if (!is_checkable()) return;
  set_checked(was_checked_);
  if (previously_checked_radio_ != nullptr) previously_checked_radio_->set_checked(true);
}

void InputElement::activate(Event& /*click*/) {
  if (!is_checkable() || !is_connected() || checked() == was_checked_) return;
  fire("input", {.bubbles = true, .composed = true});
  fire("change", {.bubbles = true});
}

Element* LabelElement::control() {
  const std::string* target = attribute("for");
  if (target == nullptr)
    return find_descendant([](const Element& element) { return element.is_form_control(); });
  Element* element = root().find_descendant([&](const Element& each) { return each.id() == *target; });
  return element != nullptr && element->is_form_control() ? element : nullptr;
}

void LabelElement::activate(Event& click) {
  Element* labelled = control();
  if (labelled != nullptr && !labelled->contains(js::as<Node>(click.target)))
    labelled->click(click.is_trusted);
}

js::Root<Node> ScriptElement::shallow_clone(Document& owner) const {
  const js::Root<Node> copy = Element::shallow_clone(owner);
  static_cast<ScriptElement&>(*copy).already_started = already_started;
  return copy;
}

void ScriptElement::attribute_changed(const std::string& name, const std::string* value) {
  Element::attribute_changed(name, value);
  if (name == "async" && value != nullptr) force_async = false;
}

void TemplateElement::trace(js::Tracer& tracer) const {
  Element::trace(tracer);
  tracer(content_);
}

Node& TemplateElement::content() {
  return js::lazily(content_, document().template_document());
}

}  // namespace bulkhead::dom
