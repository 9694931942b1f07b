// <slot>, and the nodes that are assigned to one:
// https://html.spec.whatwg.org/multipage/scripting.html#the-slot-element

#include <variant>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/leaves/shadow-dom/bindings.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::SlotElement;

struct AssignedNodesOptions {
  void declare(js::Members& members) { members({{"flatten", flatten}}); }

  bool flatten = false;
};

std::vector<dom::Node*> assigned_nodes(SlotElement& slot, const AssignedNodesOptions& options) {
  if (options.flatten) return slot.flattened_nodes();
  const std::span<dom::Node* const> nodes = slot.assigned_nodes();
  return {nodes.begin(), nodes.end()};
}

std::vector<dom::Node*> assigned_elements(SlotElement& slot, const AssignedNodesOptions& options) {
  std::vector<dom::Node*> nodes = assigned_nodes(slot, options);
  std::erase_if(nodes, [](const dom::Node* node) { return node->is_text(); });
  return nodes;
}

void assign_nodes(SlotElement& slot,
                  const js::Variadic<std::variant<js::Root<dom::Element>, js::Root<dom::Text>>>& given) {
  std::vector<js::Root<dom::Node>> nodes;
  for (const auto& each : given) {
    std::visit([&](const auto& node) { nodes.emplace_back(node); }, each);
  }
  slot.assign(nodes);
}

SlotElement* open_assigned_slot(dom::Node& node) {
  SlotElement* slot = dom::assigned_slot(node);
  return slot != nullptr && !slot->containing_shadow_root()->options.is_closed ? slot : nullptr;
}

}  // namespace

void bind_slots() {
  js::Binder<SlotElement>(kWindow)
      .method("assignedNodes", assigned_nodes)
      .method("assignedElements", assigned_elements)
      .method("assign", assign_nodes);
  reflect(SlotElement::own_interface, Reflected::string, "name");
  reflect(dom::Element::own_interface, Reflected::string, "slot");
  js::Binder<dom::Element>(kWindow).getter("assignedSlot", open_assigned_slot).unscopable({"slot"});
  js::Binder<dom::Text>(kWindow).getter("assignedSlot", open_assigned_slot);
}

}  // namespace bulkhead::web
