#include "renderer-process/dom/node.h"

#include <algorithm>

#include "renderer-process/dom/attr.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/rare_data.h"

namespace bulkhead::dom {
namespace {

Element* first_element(Node* node, Node* (Node::*step)() const) {
  while (node != nullptr && node->type() != Node::Type::element) {
    node = (node->*step)();
  }
  return static_cast<Element*>(node);
}

std::vector<const Node*> path_from_root(const Node* node) {
  std::vector<const Node*> path;
  for (; node != nullptr; node = node->parent()) {
    path.push_back(node);
  }
  std::ranges::reverse(path);
  return path;
}

}  // namespace

Node::Node(Type type, Document* document) : document_(document), type_(type) {}

Node::~Node() = default;

void Node::trace(js::Tracer& tracer) const {
  EventTarget::trace(tracer);
  // These reach the whole tree; the links that point the other way add nothing.
  tracer(document_);
  tracer(parent_);
  tracer(first_child());
  tracer(next_sibling_);
  if (!rare_data_) return;
  for (const MutationRegistration& registration : rare_data_->registrations) {
    tracer(registration.observer);
  }
  for (const auto& [kind, view] : rare_data_->views) {
    tracer(view);
  }
  for (const Attr* attribute : rare_data_->attribute_nodes) {
    tracer(attribute);
  }
}

Node::RareData& Node::rare_data() {
  if (!rare_data_) rare_data_ = std::make_unique<RareData>();
  return *rare_data_;
}

void Node::blocking_wheel_listener_added() {
  document_->may_cancel_wheel = true;
}

Node& Node::root() {
  if (is_connected_) return *document_;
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
  if (first_child() == nullptr) return other == this;
  while (other != nullptr && other != this) {
    other = other->parent_;
  }
  return other == this;
}

// https://dom.spec.whatwg.org/#dom-node-comparedocumentposition
unsigned Node::compare_position(const Node& other) const {
  enum : unsigned {
    kDisconnected = 1,
    kPreceding = 2,
    kFollowing = 4,
    kContains = 8,
    kContainedBy = 16,
    kArbitrary = 32
  };
  if (this == &other) return 0;
  const std::vector<const Node*> mine = path_from_root(this);
  const std::vector<const Node*> theirs = path_from_root(&other);
  if (mine[0] != theirs[0])
    return kDisconnected | kArbitrary | (std::less()(theirs[0], mine[0]) ? kPreceding : kFollowing);

  const auto [my_branch, their_branch] = std::ranges::mismatch(mine, theirs);
  if (their_branch == theirs.end()) return kContains | kPreceding;
  if (my_branch == mine.end()) return kContainedBy | kFollowing;
  for (const Node* sibling = *my_branch; sibling != nullptr; sibling = sibling->next_sibling_) {
    if (sibling == *their_branch) return kFollowing;
  }
  return kPreceding;
}

std::string Node::descendant_text() const {
  std::string text;
  for (const Node* node = first_child(); node != nullptr; node = node->next_within(*this)) {
    if (node->is_text()) text += static_cast<const Text*>(node)->data();
  }
  return text;
}

std::string Node::child_text() const {
  std::string text;
  for (const Node* node = first_child(); node != nullptr; node = node->next_sibling_) {
    if (node->is_text()) text += static_cast<const Text*>(node)->data();
  }
  return text;
}

}  // namespace bulkhead::dom
