#include "renderer-process/dom/node.h"

#include <algorithm>
#include <utility>

#include "renderer-process/dom/attr.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/live_nodes.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/dom/utf16.h"

namespace bulkhead::dom {
namespace {

Element* first_element(Node* node, Node* (Node::*step)() const) {
  while (node != nullptr && node->type() != Node::Type::element) {
    node = (node->*step)();
  }
  return static_cast<Element*>(node);
}

std::size_t depth_of(const Node* node) {
  std::size_t depth = 0;
  while ((node = node->parent()) != nullptr) {
    ++depth;
  }
  return depth;
}

// The ancestors of both, or the nodes themselves, that are siblings or roots. They are the same node if one
// contains the other.
std::pair<const Node*, const Node*> branches_of(const Node* left, const Node* right) {
  if (left->parent() == right->parent()) return {left, right};
  std::size_t left_depth = depth_of(left);
  std::size_t right_depth = depth_of(right);
  for (; left_depth > right_depth; --left_depth) {
    left = left->parent();
  }
  for (; right_depth > left_depth; --right_depth) {
    right = right->parent();
  }
  while (left->parent() != right->parent()) {
    left = left->parent();
    right = right->parent();
  }
  return {left, right};
}

// https://dom.spec.whatwg.org/#dom-node-document_position_disconnected
enum Position : unsigned {
  kDisconnected = 1,
  kPreceding = 2,
  kFollowing = 4,
  kContains = 8,
  kContainedBy = 16,
  kImplementationSpecific = 32
};

// Where `other` is, seen from `node`. Neither is an attribute that has an element.
unsigned position_in_tree(const Node& node, const Node& other) {
  const auto [own_branch, other_branch] = branches_of(&node, &other);
  if (own_branch == other_branch)
    return own_branch == &node ? kContainedBy | kFollowing : kContains | kPreceding;
  if (own_branch->parent() == nullptr)
    return kDisconnected | kImplementationSpecific |
           (std::less()(other_branch, own_branch) ? kPreceding : kFollowing);
  if (own_branch->next_sibling() == other_branch) return kFollowing;
  return index_among_siblings(*other_branch) < index_among_siblings(*own_branch) ? kPreceding : kFollowing;
}

const Attr* as_attached_attribute(const Node& node) {
  const auto* attribute = node.type() == Node::Type::attribute ? static_cast<const Attr*>(&node) : nullptr;
  return attribute != nullptr && attribute->element() != nullptr ? attribute : nullptr;
}

}  // namespace

Node::Node(Type type, Document* document) : document_(document), type_(type) {}

void Node::trace(js::Tracer& tracer) const {
  EventTarget::trace(tracer);
  // These reach the whole tree; the links that point the other way add nothing.
  tracer(document_);
  tracer(parent_);
  tracer(first_child());
  tracer(next_sibling_);
  const RareData* data = rare_data_if_any();
  if (data == nullptr) return;
  for (const MutationRegistration& registration : data->registrations) {
    tracer(registration.observer);
  }
  for (const auto& [kind, view] : data->views) {
    tracer(view);
  }
  tracer(data->shadow_root);
  tracer(data->custom_element);
  for (const Attr* attribute : data->attribute_nodes) {
    tracer(attribute);
  }
}

Node::RareData& Node::rare_data() {
  return static_cast<RareData&>(target_data());
}

std::unique_ptr<EventTarget::TargetData> Node::make_target_data() const {
  return std::make_unique<RareData>();
}

void Node::blocking_wheel_listener_added() {
  document_->may_cancel_wheel = true;
}

EventTarget* Node::parent_for(const Event& /*event*/) const {
  SlotElement* slot = assigned_slot(*this);
  return slot != nullptr ? slot : parent_;
}

// Null while the node's subtree is being taken out of a shadow tree.
ShadowRoot* Node::find_shadow_root() const {
  Node& top = const_cast<Node*>(this)->root();
  return top.is_shadow_root() ? static_cast<ShadowRoot*>(&top) : nullptr;
}

Node& Node::root() {
  if (is_connected_ && !is_in_shadow_tree_) return *document_;
  Node* top = this;
  while (top->parent_ != nullptr) {
    top = top->parent_;
  }
  return *top;
}

Element* Node::first_element_child() const {
  return first_element(first_child(), &Node::next_sibling);
}

Element* Node::last_element_child() const {
  return first_element(last_child(), &Node::previous_sibling);
}

Element* Node::previous_element_sibling() const {
  return first_element(previous_sibling_, &Node::previous_sibling);
}

Element* Node::next_element_sibling() const {
  return first_element(next_sibling_, &Node::next_sibling);
}

Node* Node::next_within(const Node& subtree) const {
  if (Node* child = first_child()) return child;
  for (const Node* node = this; node != &subtree; node = node->parent_) {
    if (node->next_sibling_ != nullptr) return node->next_sibling_;
  }
  return nullptr;
}

bool Node::contains(const Node* other) const {
  if (first_child() == nullptr || other == nullptr) return other == this;
  if (is_connected_ != other->is_connected_) return false;
  if (type_ == Type::document) return !other->is_in_shadow_tree_ && other->document_ == this;
  while (other != nullptr && other != this) {
    other = other->parent_;
  }
  return other == this;
}

bool Node::precedes(const Node& other) const {
  return this != &other && (position_in_tree(*this, other) & kFollowing) != 0;
}

// https://dom.spec.whatwg.org/#dom-node-comparedocumentposition. An attribute comes after its element and
// before the element's children.
unsigned Node::compare_position(const Node& other) const {
  if (this == &other) return 0;
  const Attr* own_attribute = as_attached_attribute(*this);
  const Attr* other_attribute = as_attached_attribute(other);
  const Node& own_place = own_attribute != nullptr ? *own_attribute->element() : *this;
  const Node& other_place = other_attribute != nullptr ? *other_attribute->element() : other;
  if (&own_place == &other_place) {
    if (own_attribute == nullptr) return kContainedBy | kFollowing;
    if (other_attribute == nullptr) return kContains | kPreceding;
    return kImplementationSpecific |
           (&other_attribute->attribute() < &own_attribute->attribute() ? kPreceding : kFollowing);
  }
  unsigned position = position_in_tree(own_place, other_place);
  if (own_attribute != nullptr) position &= ~kContainedBy;
  if (other_attribute != nullptr) position &= ~kContains;
  return position;
}

std::string Node::descendant_text() const {
  std::string text;
  for (const Node* node = first_child(); node != nullptr; node = node->next_within(*this)) {
    if (node->is_text()) append_wtf8(text, static_cast<const Text*>(node)->data());
  }
  return text;
}

std::string Node::child_text() const {
  std::string text;
  for (const Node* node = first_child(); node != nullptr; node = node->next_sibling_) {
    if (node->is_text()) append_wtf8(text, static_cast<const Text*>(node)->data());
  }
  return text;
}

}  // namespace bulkhead::dom
