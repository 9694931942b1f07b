#include "renderer-process/dom/slot_assignment.h"

#include <algorithm>
#include <utility>

#include "renderer-process/dom/mutation_observer.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/dom/slot_element.h"

namespace bulkhead::dom {
namespace {

const Name& value_or_empty(const Element& element, const Name& attribute) {
  const Name* value = element.attribute(attribute);
  return value != nullptr ? *value : ""_name;
}

DocumentObserver* observer_if_connected(const Node& node) {
  return node.is_connected() ? node.document().observer() : nullptr;
}

}  // namespace

// The lists hold only the host's children, or else are stale and will not be read.
void SlotAssignment::trace(js::Tracer& tracer) const {
  for (const SlotElement* slot : slots_) {
    tracer(slot);
  }
  for (const Node* node : manual_nodes_) {
    tracer(node);
  }
}

SlotElement* SlotAssignment::slot_named(const Name& name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

SlotElement* SlotAssignment::slot_for(const Node& child) const {
  if (root_.options.assigns_slots_manually) {
    const auto found = by_node_.find(&child);
    return found == by_node_.end() ? nullptr : found->second;
  }
  if (const Element* element = child.as_element()) return slot_named(value_or_empty(*element, "slot"_name));
  return child.is_text() ? slot_named({}) : nullptr;
}

Node* SlotAssignment::next_in_slot(const Node& child) {
  update_lists();
  const auto found = next_in_slot_.find(&child);
  return found == next_in_slot_.end() ? nullptr : found->second;
}

std::span<Node* const> SlotAssignment::nodes_in(const SlotElement& slot) {
  update_lists();
  const auto found = lists_.find(&slot);
  if (found == lists_.end()) return {};
  return found->second;
}

void SlotAssignment::update_lists() {
  if (!std::exchange(lists_are_stale_, false)) return;
  lists_.clear();
  next_in_slot_.clear();
  const auto place = [&](Node& child) {
    const SlotElement* slot = slot_for(child);
    if (slot == nullptr) return;
    std::vector<Node*>& list = lists_[slot];
    if (!list.empty()) next_in_slot_.emplace(list.back(), &child);
    list.push_back(&child);
  };
  if (root_.options.assigns_slots_manually) {
    for (Node* node : manual_nodes_) {
      if (node->parent() == root_.host()) place(*node);
    }
    return;
  }
  for (Node* child = root_.host()->first_child(); child != nullptr; child = child->next_sibling()) {
    place(*child);
  }
}

void SlotAssignment::report(SlotElement* slot) {
  if (slot == nullptr) return;
  signal_slot_change(*slot);
  if (DocumentObserver* observer = observer_if_connected(*slot)) observer->flat_children_changed(*slot);
}

void SlotAssignment::report_move(Node& child) const {
  DocumentObserver* observer = observer_if_connected(root_);
  if (observer != nullptr && child.as_element() != nullptr)
    observer->flat_parent_changed(*child.as_element());
}

void SlotAssignment::host_child_changed(const Node& child) {
  lists_are_stale_ = true;
  report(slot_for(child));
}

void SlotAssignment::slot_attribute_changed(Element& child, const Name& old_value) {
  if (root_.options.assigns_slots_manually || old_value == value_or_empty(child, "slot"_name)) return;
  lists_are_stale_ = true;
  report_move(child);
  report(slot_named(old_value));
  report(slot_for(child));
}

void SlotAssignment::fallback_changed(SlotElement& slot) {
  if (nodes_in(slot).empty()) signal_slot_change(slot);
}

// A slot that shares its name with no other can come or go without affecting the rest.
void SlotAssignment::subtree_with_slots_moved(Node& subtree) {
  if (root_.options.assigns_slots_manually) return slots_changed();
  for (Node* node = &subtree; node != nullptr; node = node->next_within(subtree)) {
    if (!node->is_slot()) continue;
    auto& slot = static_cast<SlotElement&>(*node);
    if (!(slot.is_in_shadow_tree() ? add_if_alone(slot) : remove_if_alone(slot))) return slots_changed();
  }
}

bool SlotAssignment::add_if_alone(SlotElement& slot) {
  if (!by_name_.emplace(value_or_empty(slot, "name"_name), &slot).second) return false;
  slots_.push_back(&slot);
  for (Node* child = root_.host()->first_child(); child != nullptr; child = child->next_sibling()) {
    if (slot_for(*child) != &slot) continue;
    lists_are_stale_ = true;
    report(&slot);
    break;
  }
  return true;
}

bool SlotAssignment::remove_if_alone(SlotElement& slot) {
  if (slots_.size() != by_name_.size()) return false;
  update_lists();
  std::erase(slots_, &slot);
  by_name_.erase(value_or_empty(slot, "name"_name));
  const Lists::node_type shown = lists_.extract(&slot);
  if (!shown) return true;
  for (Node* node : shown.mapped()) {
    next_in_slot_.erase(node);
    report_move(*node);
  }
  report(&slot);
  return true;
}

void SlotAssignment::find_slots() {
  by_name_.clear();
  by_node_.clear();
  manual_nodes_.clear();
  root_.find_descendant([&](Element& element) {
    if (element.is_slot()) slots_.push_back(static_cast<SlotElement*>(&element));
    return false;
  });
  for (SlotElement* slot : slots_) {
    if (!root_.options.assigns_slots_manually) {
      by_name_.emplace(value_or_empty(*slot, "name"_name), slot);
      continue;
    }
    for (Node* node : slot->manually_assigned()) {
      by_node_.emplace(node, slot);
      manual_nodes_.push_back(node);
    }
  }
  lists_are_stale_ = true;
}

void SlotAssignment::slots_changed() {
  update_lists();
  Lists before = std::exchange(lists_, {});
  std::vector<SlotElement*> old_slots = std::exchange(slots_, {});
  find_slots();
  update_lists();

  const auto compare = [&](SlotElement* slot) {
    const Lists::node_type old_list = before.extract(slot);
    const std::span<Node* const> old_nodes = old_list ? old_list.mapped() : std::span<Node* const>();
    if (std::ranges::equal(old_nodes, nodes_in(*slot))) return;
    for (Node* node : old_nodes) {
      if (slot_for(*node) != slot) report_move(*node);
    }
    report(slot);
  };
  std::erase_if(old_slots, [](const SlotElement* slot) { return slot->is_in_shadow_tree(); });
  std::ranges::for_each(slots_, compare);
  std::ranges::for_each(old_slots, compare);
}

}  // namespace bulkhead::dom
