#include "renderer-process/dom/html_elements.h"

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/input_type.h"

namespace bulkhead::dom {
namespace {

// https://html.spec.whatwg.org/multipage/forms.html#category-label
bool is_labelable(const Element& element) {
  if (element.is_html("input")) return input_type_of(element) != InputType::hidden;
  return element.is_form_control() || element.is_html("meter") || element.is_html("output") ||
         element.is_html("progress");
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

Element* LabelElement::control() {
  const std::string* target = attribute("for");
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
