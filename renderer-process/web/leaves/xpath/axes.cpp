#include "renderer-process/web/leaves/xpath/axes.h"

#include <algorithm>
#include <array>

namespace bulkhead::web::xpath {
namespace {

using dom::Node;
using Visitor = std::function<void(const Item&)>;

// In the order of the enumerators.
constexpr auto kAxisNames = std::to_array<std::string_view>(
    {"self", "child", "descendant", "descendant-or-self", "following-sibling", "following", "attribute",
     "namespace", "parent", "ancestor", "ancestor-or-self", "preceding-sibling", "preceding"});

void walk_chain(Node* first, Node* (Node::*next)() const, const Visitor& visit) {
  for (Node* node = first; node != nullptr; node = (node->*next)()) {
    visit({node});
  }
}

void walk_descendants(const Node& root, const Visitor& visit) {
  for (Node* node = root.first_child(); node != nullptr; node = node->next_within(root)) {
    visit({node});
  }
}

void walk_following(const Item& from, const Visitor& visit) {
  if (from.attribute != nullptr) walk_descendants(*from.node, visit);
  for (const Node* above = from.node; above != nullptr; above = above->parent()) {
    for (Node* sibling = above->next_sibling(); sibling != nullptr; sibling = sibling->next_sibling()) {
      visit({sibling});
      walk_descendants(*sibling, visit);
    }
  }
}

void walk_preceding(const Item& from, const Visitor& visit) {
  const Node* next_ancestor = from.node->parent();
  for (Node* node = from.node; node->parent() != nullptr;) {
    if (node->previous_sibling() == nullptr) {
      node = node->parent();
    } else {
      for (node = node->previous_sibling(); node->last_child() != nullptr;)
        node = node->last_child();
    }
    if (node == next_ancestor) {
      next_ancestor = node->parent();
    } else {
      visit({node});
    }
  }
}

void walk_attributes(dom::Element& element, const Visitor& visit) {
  for (const dom::Attribute& attribute : element.attributes()) {
    if (attribute.namespace_uri != dom::kXmlnsNamespace) visit({&element, &attribute});
  }
}

}  // namespace

std::optional<Axis> axis_named(std::string_view name) {
  const auto* found = std::ranges::find(kAxisNames, name);
  return found == kAxisNames.end() ? std::nullopt
                                   : std::optional(static_cast<Axis>(found - kAxisNames.begin()));
}

void walk_axis(Axis axis, const Item& from, const Visitor& visit) {
  // An attribute has a parent, but is not that parent's child.
  const bool is_in_tree = from.attribute == nullptr;
  Node* parent = is_in_tree ? from.node->parent() : from.node;
  if (axis == Axis::self || axis == Axis::descendant_or_self || axis == Axis::ancestor_or_self) visit(from);
  switch (axis) {
    case Axis::self:
    case Axis::name_space:
      return;
    case Axis::child:
      return walk_chain(is_in_tree ? from.node->first_child() : nullptr, &Node::next_sibling, visit);
    case Axis::descendant:
    case Axis::descendant_or_self:
      if (is_in_tree) walk_descendants(*from.node, visit);
      return;
    case Axis::following_sibling:
      return walk_chain(is_in_tree ? from.node->next_sibling() : nullptr, &Node::next_sibling, visit);
    case Axis::following:
      return walk_following(from, visit);
    case Axis::attribute:
      if (from.element() != nullptr) walk_attributes(*from.element(), visit);
      return;
    case Axis::parent:
      if (parent != nullptr) visit({parent});
      return;
    case Axis::ancestor:
    case Axis::ancestor_or_self:
      return walk_chain(parent, &Node::parent, visit);
    case Axis::preceding_sibling:
      return walk_chain(is_in_tree ? from.node->previous_sibling() : nullptr, &Node::previous_sibling, visit);
    case Axis::preceding:
      return walk_preceding(from, visit);
  }
}

}  // namespace bulkhead::web::xpath
