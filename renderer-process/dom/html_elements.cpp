#include "renderer-process/dom/html_elements.h"

#include <algorithm>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/dom/input_type.h"

namespace bulkhead::dom {
namespace {

// https://html.spec.whatwg.org/multipage/forms.html#category-label
bool is_labelable(const Element& element) {
  if (element.is_html("input"_name)) return input_type_of(element) != InputType::hidden;
  return element.is_form_control() || element.is_html("meter"_name) || element.is_html("output"_name) ||
         element.is_html("progress"_name);
}

}  // namespace

std::optional<Url> AnchorElement::url() const {
  const Name* href = attribute("href"_name);
  return href == nullptr ? std::nullopt : document().resolve(*href);
}

void AnchorElement::activate(Event& /*click*/) {
  DocumentObserver* observer = document().observer();
  if (const std::optional<Url> target = url(); target && observer != nullptr)
    observer->link_activated(*this, *target);
}

EventTarget& BodyElement::owner_of_handler(std::string_view type) {
  const bool is_forwarded =
      std::ranges::count(kWindowEvents, type) + std::ranges::count(kBodyForwardedEvents, type) > 0;
  return is_forwarded && document().window() != nullptr ? *document().window() : *this;
}

Element* LabelElement::control() {
  const Name* target = attribute("for"_name);
  if (target == nullptr) return find_descendant(is_labelable);
  Element* element = is_connected()
                         ? document().ids().find(*target)
                         : root().find_descendant([&](const Element& each) { return each.id() == *target; });
  return element != nullptr && is_labelable(*element) ? element : nullptr;
}

void LabelElement::activate(Event& click) {
  const js::Root<Element> labelled = control();
  const auto* target = js::as<Element>(click.target);
  if (!labelled || labelled->contains(target)) return;
  for (; target != nullptr && target != this; target = target->parent_element()) {
    if (target->is_form_control()) return;
  }
  if (DocumentObserver* observer = document().observer()) observer->focus_requested(*labelled);
  labelled->click(click.is_trusted);
}

ScriptElement* ScriptElement::from(Node* node) {
  Element* element = node == nullptr ? nullptr : node->as_element();
  const bool is_script =
      element != nullptr && (element->is_html("script"_name) || element->is_svg("script"_name));
  return is_script ? static_cast<ScriptElement*>(element) : nullptr;
}

js::Root<Node> ScriptElement::shallow_clone(Document& owner) const {
  const js::Root<Node> copy = Element::shallow_clone(owner);
  static_cast<ScriptElement&>(*copy).already_started = already_started;
  return copy;
}

void ScriptElement::attribute_changed(const Name& name, const Name* value) {
  Element::attribute_changed(name, value);
  if (name == "async"_name && value != nullptr) force_async = false;
}

void TemplateElement::trace(js::Tracer& tracer) const {
  Element::trace(tracer);
  tracer(content_);
}

Node& TemplateElement::content() {
  return js::lazily(content_, document().template_document());
}

}  // namespace bulkhead::dom
