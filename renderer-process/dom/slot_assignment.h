// Which children of a host each slot of its shadow tree shows:
// https://dom.spec.whatwg.org/#finding-slots-and-slotables
//
// A child finds its slot in constant time, so adding or removing one only signals that slot. The slots' lists
// are made again when they are next read.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

class SlotElement;

class SlotAssignment {
 public:
  explicit SlotAssignment(ShadowRoot& root) : root_(root) {}

  void trace(js::Tracer& tracer) const;

  // For a child of the host. Each gives null if there is none.
  SlotElement* slot_for(const Node& child) const;
  Node* next_in_slot(const Node& child);

  // The result lasts until a tree changes.
  std::span<Node* const> nodes_in(const SlotElement& slot);

  // The tree calls these just after each change.
  void host_child_changed(const Node& child);  // It came or went.
  void slot_attribute_changed(Element& child, const Name& old_value);
  void fallback_changed(SlotElement& slot);

  void subtree_with_slots_moved(Node& subtree);  // It entered or left the shadow tree.

  // A slot was renamed or given nodes by a script. This takes a walk of the whole tree.
  void slots_changed();

 private:
  using Lists = std::unordered_map<const SlotElement*, std::vector<Node*>>;

  SlotElement* slot_named(const Name& name) const;
  bool add_if_alone(SlotElement& slot);
  bool remove_if_alone(SlotElement& slot);
  void find_slots();
  void update_lists();
  void report(SlotElement* slot);
  void report_move(Node& child) const;

  ShadowRoot& root_;

  // Of the two maps, a root uses only the one for its kind of assignment.
  std::vector<SlotElement*> slots_;
  std::unordered_map<Name, SlotElement*> by_name_;
  std::unordered_map<const Node*, SlotElement*> by_node_;
  std::vector<Node*> manual_nodes_;  // The keys of `by_node_`, in the order that scripts gave them.

  bool lists_are_stale_ = true;
  Lists lists_;
  std::unordered_map<const Node*, Node*> next_in_slot_;
};

}  // namespace bulkhead::dom
