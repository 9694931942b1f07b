#include "renderer-process/dom/editability.h"

#include "common/text.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

Editability editability_in_attribute(const Element& element) {
  const Name* value = element.is_html() ? element.attribute("contenteditable"_name) : nullptr;
  if (value == nullptr) return Editability::inherited;
  if (value->empty() || equals_ignoring_case(*value, "true")) return Editability::rich;
  if (equals_ignoring_case(*value, "plaintext-only")) return Editability::plain_text;
  return equals_ignoring_case(*value, "false") ? Editability::none : Editability::inherited;
}

bool is_editable(const Node& node) {
  return editing_host_of(node) != nullptr;
}

// As in Chromium, the host in design mode is the body.
Element* editing_host_of(const Node& node) {
  const Document& document = node.document();
  Element* host = nullptr;
  for (Node* at = const_cast<Node*>(&node); at != nullptr; at = at->parent()) {
    Element* element = at->as_element();
    if (element == nullptr) continue;
    const Editability state = editability_in_attribute(*element);
    if (state == Editability::none) break;
    if (state != Editability::inherited) host = element;
    if (document.is_in_design_mode && (element == document.body() || element->parent() == &document))
      return element;
  }
  return host;
}

bool is_editing_host(const Element& element) {
  const bool may_be_host = element.has_attribute("contenteditable"_name) ||
                           (element.document().is_in_design_mode && element.is_html("body"_name));
  return may_be_host && editing_host_of(element) == &element;
}

}  // namespace bulkhead::dom
