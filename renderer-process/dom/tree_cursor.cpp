#include "renderer-process/dom/tree_cursor.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <vector>

#include "renderer-process/dom/node.h"

namespace bulkhead::dom {
namespace {

using Cursors = std::vector<TreeCursor*>;

// It keeps no cursor alive: one leaves when it is collected.
thread_local std::unordered_map<const Node*, std::set<TreeCursor*>> cursors_by_anchor;

void add_cursors_at(const Node* anchor, Cursors& cursors) {
  const auto found = cursors_by_anchor.find(anchor);
  if (found != cursors_by_anchor.end())
    cursors.insert(cursors.end(), found->second.begin(), found->second.end());
}

// Goes through the subtree or through the anchors, whichever is smaller.
void add_cursors_within(const Node& root, Cursors& cursors) {
  const Node* node = &root;
  for (std::size_t i = 0; node != nullptr && i < cursors_by_anchor.size();
       ++i, node = node->next_within(root)) {
    add_cursors_at(node, cursors);
  }
  if (node == nullptr) return;
  for (const auto& [anchor, unused] : cursors_by_anchor) {
    if (root.contains(anchor)) add_cursors_at(anchor, cursors);
  }
}

// A copy, as a cursor may change its anchors when it is told of a change. Any argument may be null.
Cursors cursors_at(const Node* first, const Node* second = nullptr, const Node* subtree = nullptr) {
  Cursors cursors;
  if (cursors_by_anchor.empty()) return cursors;
  add_cursors_at(first, cursors);
  add_cursors_at(second, cursors);
  if (subtree != nullptr) add_cursors_within(*subtree, cursors);
  std::ranges::sort(cursors);
  cursors.erase(std::ranges::unique(cursors).begin(), cursors.end());
  return cursors;
}

}  // namespace

void TreeCursor::anchor_to(const Node* first, const Node* second) {
  const std::array<const Node*, 2> anchors{first, second == first ? nullptr : second};
  if (anchors == anchors_) return;
  for (const Node* old : anchors_) {
    const auto found = cursors_by_anchor.find(old);
    if (found == cursors_by_anchor.end()) continue;
    found->second.erase(this);
    if (found->second.empty()) cursors_by_anchor.erase(found);
  }
  anchors_ = anchors;
  for (const Node* anchor : anchors_) {
    if (anchor != nullptr) cursors_by_anchor[anchor].insert(this);
  }
}

void TreeCursor::node_will_be_removed(Node& node) {
  for (TreeCursor* cursor : cursors_at(nullptr, nullptr, &node)) {
    cursor->follow_removal(node);
  }
}

void TreeCursor::text_was_replaced(Node& node, const TextReplacement& replacement) {
  for (TreeCursor* cursor : cursors_at(&node)) {
    cursor->follow_replacement(node, replacement);
  }
}

void TreeCursor::text_was_split(Node& node, std::uint32_t offset, Node& rest) {
  for (TreeCursor* cursor : cursors_at(&node)) {
    cursor->follow_split(node, offset, rest);
  }
}

void TreeCursor::text_was_merged(Node& node, std::uint32_t offset) {
  for (TreeCursor* cursor : cursors_at(&node, node.previous_sibling())) {
    cursor->follow_merge(node, offset);
  }
}

}  // namespace bulkhead::dom
