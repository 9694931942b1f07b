// https://html.spec.whatwg.org/multipage/scripting.html#the-slot-element
#pragma once

#include <span>
#include <vector>

#include "renderer-process/dom/html_elements.h"

namespace bulkhead::dom {

class SlotElement final : public Element {
 public:
  static inline js::Interface own_interface{"HTMLSlotElement", &html_element_interface};

  SlotElement(Document& document, const ElementKind& kind);

  void trace(js::Tracer& tracer) const override;

  // The result lasts until a tree changes.
  std::span<Node* const> assigned_nodes() const;

  // With each slot among them replaced by what it shows:
  // https://dom.spec.whatwg.org/#find-flattened-slotables
  std::vector<Node*> flattened_nodes() const;

  // https://html.spec.whatwg.org/multipage/scripting.html#dom-slot-assign
  void assign(std::span<const js::Root<Node>> nodes);
  const std::vector<Node*>& manually_assigned() const { return manually_assigned_; }

  bool is_signalled = false;  // A `slotchange` is due.

 private:
  void attribute_changed(const Name& name, const Name* value) override;

  std::vector<Node*> manually_assigned_;
};

}  // namespace bulkhead::dom
