// The tree as it is shown, in which a host's children are those of its shadow root, and a slot's are the
// nodes assigned to it: https://drafts.csswg.org/css-scoping/#flat-tree. Style, layout and input walk this
// one. It is not stored, and away from hosts and slots each step costs one test more than a step in the DOM.
#pragma once

#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/dom/slot_element.h"

namespace bulkhead::dom {

inline bool is_child_of_host(const Node& node) {
  return node.parent() != nullptr && node.parent()->is_shadow_host();
}

// Whatever the mode of the slot's shadow root.
inline SlotElement* assigned_slot(const Node& node) {
  return is_child_of_host(node) ? node.parent_element()->shadow_root()->slots().slot_for(node) : nullptr;
}

// Null for the root element, and for a node that its parent does not show: a host's child that no slot takes,
// or the fallback content of a slot that has nodes.
inline Element* flat_parent(const Node& node) {
  if (is_child_of_host(node)) return assigned_slot(node);
  if (!node.is_in_shadow_tree()) return node.parent_element();
  Element* parent = parent_element_or_host(node);
  const bool is_replaced =
      parent != nullptr && parent->is_slot() && !static_cast<SlotElement*>(parent)->assigned_nodes().empty();
  return is_replaced ? nullptr : parent;
}

// As flat_parent(), but a node that is not shown still has the parent that its events go to.
inline Element* composed_parent(const Node& node) {
  SlotElement* slot = assigned_slot(node);
  return slot != nullptr ? slot : parent_element_or_host(node);
}

inline Node* flat_first_child(const Node& node) {
  if (node.is_shadow_host()) return node.as_element()->shadow_root()->first_child();
  if (node.is_slot()) {
    const std::span<Node* const> assigned = static_cast<const SlotElement&>(node).assigned_nodes();
    if (!assigned.empty()) return assigned.front();
  }
  return node.first_child();
}

inline Node* flat_next_sibling(const Node& node) {
  return is_child_of_host(node) ? node.parent_element()->shadow_root()->slots().next_in_slot(node)
                                : node.next_sibling();
}

Element* flat_first_element_child(const Node& node);
Element* flat_next_element_sibling(const Node& node);

// Whether `node` is `ancestor`, or leads to it by composed_parent(). `node` may be null.
bool flat_contains(const Node& ancestor, const Node* node);

}  // namespace bulkhead::dom
