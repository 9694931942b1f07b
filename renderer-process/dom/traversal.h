// TreeWalker and NodeIterator: https://dom.spec.whatwg.org/#traversal. Their filters run script.
#pragma once

#include <cstdint>

#include "renderer-process/dom/node.h"
#include "renderer-process/dom/tree_cursor.h"

namespace bulkhead::dom {

class Traversal : public js::Cell {
 public:
  enum class Verdict { accept = 1, reject, skip };

  Traversal(Node& root, std::uint32_t shown_types, const js::Value& filter)
      : root_(root), current_(&root), shown_types_(shown_types), filter_(filter) {}

  void trace(js::Tracer& tracer) const override;

  Node& root() const { return root_; }
  std::uint32_t shown_types() const { return shown_types_; }
  js::Value filter() const { return filter_.get(); }
  Node* current() const { return current_; }
  void set_current(Node& node) { current_ = &node; }

 protected:
  Verdict judge(const js::Root<Node>& node);

 private:
  Node& root_;
  Node* current_;
  std::uint32_t shown_types_;
  js::Traced filter_;
  bool is_filtering_ = false;
};

// Each move returns the new current node, or null if it has stayed where it was.
class TreeWalker final : public Traversal {
 public:
  BULKHEAD_INTERFACE("TreeWalker", nullptr)
  using Traversal::Traversal;

  Node* to_parent();
  Node* to_child(bool forwards);
  Node* to_sibling(bool forwards);
  Node* to_next();
  Node* to_previous();

 private:
  Node* arrive_at(const js::Root<Node>& node);
};

class NodeIterator final : public Traversal, private TreeCursor {
 public:
  BULKHEAD_INTERFACE("NodeIterator", nullptr)

  NodeIterator(Node& root, std::uint32_t shown_types, const js::Value& filter)
      : Traversal(root, shown_types, filter) {
    anchor_to(&root, nullptr);
  }

  bool is_before_current() const { return is_before_current_; }
  Node* step(bool forwards);

 private:
  void follow_removal(Node& node) override;
  void move_to(Node& node, bool is_before);

  bool is_before_current_ = true;
};

}  // namespace bulkhead::dom
