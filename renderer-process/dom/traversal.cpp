#include "renderer-process/dom/traversal.h"

#include <utility>

#include "renderer-process/js/exception.h"

namespace bulkhead::dom {
namespace {

Node* child_towards(const Node& node, bool forwards) {
  return forwards ? node.first_child() : node.last_child();
}

Node* sibling_towards(const Node& node, bool forwards) {
  return forwards ? node.next_sibling() : node.previous_sibling();
}

// A walker's current node may be outside its root, so these stop at the top of the tree too.

Node* following_skipping_children(const Node* node, const Node& root) {
  while (node != nullptr && node != &root && node->next_sibling() == nullptr) {
    node = node->parent();
  }
  return node == nullptr || node == &root ? nullptr : node->next_sibling();
}

Node* following_node(const Node& node, const Node& root) {
  return node.first_child() != nullptr ? node.first_child() : following_skipping_children(&node, root);
}

Node* preceding_node(const Node& node, const Node& root) {
  if (&node == &root) return nullptr;
  Node* previous = node.previous_sibling();
  if (previous == nullptr) return node.parent();
  while (previous->last_child() != nullptr) {
    previous = previous->last_child();
  }
  return previous;
}

}  // namespace

void Traversal::trace(js::Tracer& tracer) const {
  tracer(&root_);
  tracer(current_);
  tracer(filter_);
}

// https://dom.spec.whatwg.org/#concept-node-filter
Traversal::Verdict Traversal::judge(const js::Root<Node>& node) {
  if (is_filtering_) throw js::dom_exception("InvalidStateError", "the filter is already running");
  if (((shown_types_ >> (static_cast<unsigned>(node->type()) - 1)) & 1) == 0) return Verdict::skip;
  const js::Value callback = filter();
  if (callback.is_null()) return Verdict::accept;

  is_filtering_ = true;
  const auto end_filtering = [](Traversal* self) { self->is_filtering_ = false; };
  const std::unique_ptr<Traversal, decltype(end_filtering)> while_filtering(this);
  const js::Value answer = callback.is_callable() ? callback.call({}, {node.value()})
                                                  : callback.invoke("acceptNode", {node.value()});
  return Verdict{answer.to_int32()};
}

Node* TreeWalker::arrive_at(const js::Root<Node>& node) {
  set_current(*node);
  return node.get();
}

Node* TreeWalker::to_parent() {
  for (js::Root<Node> node = current(); node.get() != &root() && node->parent() != nullptr;) {
    node = node->parent();
    if (judge(node) == Verdict::accept) return arrive_at(node);
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#concept-traverse-children
Node* TreeWalker::to_child(bool forwards) {
  for (js::Root<Node> node = child_towards(*current(), forwards); node;) {
    const Verdict verdict = judge(node);
    if (verdict == Verdict::accept) return arrive_at(node);
    if (verdict == Verdict::skip && node->first_child() != nullptr) {
      node = child_towards(*node, forwards);
      continue;
    }
    while (sibling_towards(*node, forwards) == nullptr) {
      node = node->parent();
      if (!node || node.get() == &root() || node.get() == current()) return nullptr;
    }
    node = sibling_towards(*node, forwards);
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#concept-traverse-siblings
Node* TreeWalker::to_sibling(bool forwards) {
  js::Root<Node> node = current();
  if (node.get() == &root()) return nullptr;
  do {
    for (Node* sibling = sibling_towards(*node, forwards); sibling != nullptr;) {
      node = sibling;
      const Verdict verdict = judge(node);
      if (verdict == Verdict::accept) return arrive_at(node);
      const bool descends = verdict != Verdict::reject && node->first_child() != nullptr;
      sibling = descends ? child_towards(*node, forwards) : sibling_towards(*node, forwards);
    }
    node = node->parent();
  } while (node && node.get() != &root() && judge(node) != Verdict::accept);
  return nullptr;
}

Node* TreeWalker::to_next() {
  for (js::Root<Node> node = following_node(*current(), root()); node;) {
    const Verdict verdict = judge(node);
    if (verdict == Verdict::accept) return arrive_at(node);
    node = verdict == Verdict::reject ? following_skipping_children(node.get(), root())
                                      : following_node(*node, root());
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#dom-treewalker-previousnode
Node* TreeWalker::to_previous() {
  for (js::Root<Node> node = current(); node.get() != &root();) {
    const bool has_sibling = node->previous_sibling() != nullptr;
    node = has_sibling ? node->previous_sibling() : node->parent();
    if (!node) break;
    Verdict verdict = judge(node);
    while (has_sibling && verdict != Verdict::reject && node->last_child() != nullptr) {
      node = node->last_child();
      verdict = judge(node);
    }
    if (verdict == Verdict::accept) return arrive_at(node);
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#concept-nodeiterator-traverse
Node* NodeIterator::step(bool forwards) {
  const auto neighbour = forwards ? following_node : preceding_node;
  js::Root<Node> node = is_before_current_ == forwards ? current() : neighbour(*current(), root());
  while (node && judge(node) != Verdict::accept) {
    node = neighbour(*node, root());
  }
  if (!node) return nullptr;
  move_to(*node, !forwards);
  return node.get();
}

// https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps
void NodeIterator::follow_removal(Node& node) {
  if (!node.contains(current()) || node.contains(&root())) return;
  Node* next = is_before_current_ ? following_skipping_children(&node, root()) : nullptr;
  move_to(next != nullptr ? *next : *preceding_node(node, root()), next != nullptr);
}

void NodeIterator::move_to(Node& node, bool is_before) {
  set_current(node);
  is_before_current_ = is_before;
  anchor_to(&node, nullptr);
}

}  // namespace bulkhead::dom
