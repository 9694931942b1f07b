#include "renderer-process/dom/flat_tree.h"

namespace bulkhead::dom {
namespace {

Element* first_element_from(Node* node) {
  while (node != nullptr && node->type() != Node::Type::element) {
    node = flat_next_sibling(*node);
  }
  return static_cast<Element*>(node);
}

}  // namespace

Element* flat_first_element_child(const Node& node) {
  return first_element_from(flat_first_child(node));
}

Element* flat_next_element_sibling(const Node& node) {
  return first_element_from(flat_next_sibling(node));
}

bool flat_contains(const Node& ancestor, const Node* node) {
  if (ancestor.type() == Node::Type::document)
    return node != nullptr && node->is_connected() && &node->document() == &ancestor;
  while (node != nullptr && node != &ancestor) {
    node = composed_parent(*node);
  }
  return node != nullptr;
}

}  // namespace bulkhead::dom
