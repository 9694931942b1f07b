#include "renderer-process/dom/tree_cursor.h"

namespace bulkhead::dom {
namespace {

// It keeps none of them alive: one leaves when it is collected.
thread_local std::set<TreeCursor*> live_cursors;

}  // namespace

TreeCursor::TreeCursor() {
  live_cursors.insert(this);
}

TreeCursor::~TreeCursor() {
  live_cursors.erase(this);
}

void TreeCursor::node_was_inserted(Node& node) {
  for (TreeCursor* cursor : live_cursors) {
    cursor->follow_insertion(node);
  }
}

void TreeCursor::node_will_be_removed(Node& node) {
  for (TreeCursor* cursor : live_cursors) {
    cursor->follow_removal(node);
  }
}

void TreeCursor::text_was_replaced(Node& node, const TextReplacement& replacement) {
  for (TreeCursor* cursor : live_cursors) {
    cursor->follow_replacement(node, replacement);
  }
}

void TreeCursor::text_was_split(Node& node, std::uint32_t offset, Node& rest) {
  for (TreeCursor* cursor : live_cursors) {
    cursor->follow_split(node, offset, rest);
  }
}

}  // namespace bulkhead::dom
