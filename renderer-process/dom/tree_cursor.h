// Something that keeps a place in a tree while the tree changes: a Range or a NodeIterator.
// Every cursor of the thread hears of every change, and must run no script when it does.
#pragma once

#include <cstdint>
#include <set>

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

  static void node_was_inserted(Node& node);
  static void node_will_be_removed(Node& node);
  static void text_was_replaced(Node& node, const TextReplacement& replacement);
  static void text_was_split(Node& node, std::uint32_t offset, Node& rest);

 protected:
  TreeCursor();
  ~TreeCursor();

 private:
  virtual void follow_insertion(Node& /*node*/) {}
  virtual void follow_removal(Node& node) = 0;
  virtual void follow_replacement(Node& /*node*/, const TextReplacement& /*replacement*/) {}
  virtual void follow_split(Node& /*node*/, std::uint32_t /*offset*/, Node& /*rest*/) {}
};

}  // namespace bulkhead::dom
