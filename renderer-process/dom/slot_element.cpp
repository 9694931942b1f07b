#include "renderer-process/dom/slot_element.h"

#include <algorithm>
#include <utility>

#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/rare_data.h"

namespace bulkhead::dom {

SlotElement::SlotElement(Document& document, const ElementKind& kind) : Element(document, kind) {
  is_slot_ = true;
}

void SlotElement::trace(js::Tracer& tracer) const {
  Element::trace(tracer);
  for (const Node* node : manually_assigned_) {
    tracer(node);
  }
}

std::span<Node* const> SlotElement::assigned_nodes() const {
  ShadowRoot* tree = containing_shadow_root();
  return tree == nullptr ? std::span<Node* const>() : tree->slots().nodes_in(*this);
}

std::vector<Node*> SlotElement::flattened_nodes() const {
  std::vector<Node*> found;
  if (!is_in_shadow_tree()) return found;
  // The next node to visit in each slot that is open. Slots can nest too deeply for recursion.
  std::vector<Node*> levels{flat_first_child(*this)};
  while (!levels.empty()) {
    Node* node = levels.back();
    if (node == nullptr) {
      levels.pop_back();
      continue;
    }
    levels.back() = flat_next_sibling(*node);
    if (node->is_slot() && node->is_in_shadow_tree()) {
      levels.push_back(flat_first_child(*node));
    } else if (node->is_text() || node->as_element() != nullptr) {
      found.push_back(node);
    }
  }
  return found;
}

void SlotElement::assign(std::span<const js::Root<Node>> nodes) {
  for (Node* node : std::exchange(manually_assigned_, {})) {
    node->rare_data().manual_slot = nullptr;
  }
  std::vector<ShadowRoot*> trees;
  const auto note_tree_of = [&](const SlotElement& slot) {
    ShadowRoot* tree = slot.containing_shadow_root();
    if (tree != nullptr && std::ranges::count(trees, tree) == 0) trees.push_back(tree);
  };
  note_tree_of(*this);
  for (const js::Root<Node>& node : nodes) {
    auto* previous = static_cast<SlotElement*>(node->rare_data().manual_slot.get());
    if (previous == this) continue;
    if (previous != nullptr) {
      std::erase(previous->manually_assigned_, node.get());
      note_tree_of(*previous);
    }
    node->rare_data().manual_slot = this;
    manually_assigned_.push_back(node.get());
  }
  for (ShadowRoot* tree : trees) {
    tree->slots().slots_changed();
  }
}

void SlotElement::attribute_changed(const Name& name, const Name* value) {
  Element::attribute_changed(name, value);
  if (ShadowRoot* tree = name == "name"_name ? containing_shadow_root() : nullptr)
    tree->slots().slots_changed();
}

}  // namespace bulkhead::dom
