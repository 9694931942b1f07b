// Something that keeps a place in a tree while the tree changes: a Range or a NodeIterator. A cursor hears
// only of the changes to the nodes that it is anchored to, and of the removal of their ancestors, and must
// run no script when it does.
#pragma once

#include <array>
#include <cstdint>

namespace bulkhead::dom {

class Node;

// In UTF-16 code units.
struct TextReplacement {
  std::uint32_t offset;
  std::uint32_t removed;
  std::uint32_t added;
};

class TreeCursor {
 public:
  TreeCursor(const TreeCursor&) = delete;

  static void node_will_be_removed(Node& node);
  static void text_was_replaced(Node& node, const TextReplacement& replacement);
  static void text_was_split(Node& node, std::uint32_t offset, Node& rest);

  // The text of `node` has been appended to its previous sibling, where it starts at `offset`.
  static void text_was_merged(Node& node, std::uint32_t offset);

 protected:
  TreeCursor() = default;
  ~TreeCursor() { anchor_to(nullptr, nullptr); }

  // The cursor must keep these nodes alive. Either may be null.
  void anchor_to(const Node* first, const Node* second);

 private:
  virtual void follow_removal(Node& node) = 0;
  virtual void follow_replacement(Node& /*node*/, const TextReplacement& /*replacement*/) {}
  virtual void follow_split(Node& /*node*/, std::uint32_t /*offset*/, Node& /*rest*/) {}
  virtual void follow_merge(Node& /*node*/, std::uint32_t /*offset*/) {}

  std::array<const Node*, 2> anchors_{};
};

}  // namespace bulkhead::dom
