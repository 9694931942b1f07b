#include "renderer-process/dom/forms/label_element.h"

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/rare_data.h"

namespace bulkhead::dom {
namespace {

// https://html.spec.whatwg.org/multipage/dom.html#interactive-content
bool is_interactive_content(const Element& element) {
  if (element.is_form_control()) return element.is_labelable();
  if (element.is_html("audio"_name) || element.is_html("video"_name))
    return element.has_attribute("controls"_name);
  if (element.is_html("img"_name)) return element.has_attribute("usemap"_name);
  return element.is_link() || element.is_html("details"_name) || element.is_html("embed"_name) ||
         element.is_html("iframe"_name) || element.is_html("label"_name);
}

}  // namespace

Element* LabelElement::control() {
  const Name* target = attribute("for"_name);
  if (target == nullptr) return find_descendant([](const Element& each) { return each.is_labelable(); });
  Element* element = element_by_id(*this, *target);
  return element != nullptr && element->is_labelable() ? element : nullptr;
}

void LabelElement::activate(Event& click) {
  const js::Root<Element> labelled = control();
  const auto* target = js::as<Element>(click.target);
  if (!labelled || flat_contains(*labelled, target)) return;
  for (; target != nullptr && target != this; target = composed_parent(*target)) {
    if (is_interactive_content(*target)) return;
  }
  if (DocumentObserver* observer = document().observer()) observer->focus_requested(*labelled);
  labelled->click(click.is_trusted);
}

NodeList& labels_of(Element& element) {
  const auto is_its_label = [](const Element& each, const Node& control, const NodeQuery& /*query*/) {
    auto* label = js::as<LabelElement>(const_cast<Element*>(&each));
    return label != nullptr && label->control() == &control;
  };
  return view_of<NodeList>(
      element, View::labels, element,
      NodeQuery{.matches = is_its_label, .untracked_scope = [](Node& control) { return &control.root(); }});
}

}  // namespace bulkhead::dom
