// The root of a shadow tree, which has ids and slots of its own: https://dom.spec.whatwg.org/#shadow-trees
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/slot_assignment.h"

namespace bulkhead::dom {

struct ShadowRootOptions {
  bool is_closed = false;
  bool delegates_focus = false;
  bool assigns_slots_manually = false;
  bool is_clonable = false;
  bool is_serializable = false;
};

class ShadowRoot final : public DocumentFragment {
 public:
  BULKHEAD_INTERFACE("ShadowRoot", &DocumentFragment::own_interface)

  // https://dom.spec.whatwg.org/#concept-attach-a-shadow-root, with its exceptions.
  static ShadowRoot& attach(Element& host, const ShadowRootOptions& options);

  ShadowRoot(Element& host, const ShadowRootOptions& root_options);

  void trace(js::Tracer& tracer) const override;
  js::Root<Node> shallow_clone(Document& owner) const override;  // It throws.

  ElementIndex& ids() { return ids_; }
  SlotAssignment& slots() { return slots_; }

  // The tree calls these for a subtree that has been linked into this tree, or unlinked from it. They give
  // whether it holds a slot.
  bool subtree_entered(Node& root);
  bool subtree_left(Node& root);

  // An element's `id` or `slot` has changed, whether or not a shadow tree cares.
  static void key_attribute_changed(Element& element, const Name& name, const Name& old_value);

  const ShadowRootOptions options;
  bool is_declarative = false;  // The parser made it, and no script has claimed it yet.
  bool is_available_to_internals = false;
  std::unique_ptr<RenderingData> rendering;

 private:
  EventTarget* parent_for(const Event& event) const override;

  ElementIndex ids_;
  SlotAssignment slots_;
};

// The first element with this id in the tree that `node` is in, connected or not.
Element* element_by_id(const Node& node, std::string_view id);

// The walks that go from a host into its shadow tree, and back.
// https://dom.spec.whatwg.org/#concept-shadow-including-tree-order
inline Node* parent_or_host(const Node& node) {
  return node.is_shadow_root() ? static_cast<const ShadowRoot&>(node).host() : node.parent();
}
inline Element* parent_element_or_host(const Node& node) {
  Node* parent = node.parent();
  return parent != nullptr && parent->is_shadow_root() ? static_cast<ShadowRoot*>(parent)->host()
                                                       : node.parent_element();
}
Node* next_shadow_including(const Node& node, const Node& subtree);
bool is_shadow_including_ancestor(const Node& ancestor, const Node& node);  // Or the node itself.

// `node`, or the host that hides it from `viewer`. A null `viewer` is outside all shadow trees.
// https://dom.spec.whatwg.org/#retarget
Node& retarget(Node& node, const Node* viewer);

// The same for each of a list, in which no element then comes twice.
std::vector<Element*> retarget_all(std::span<Element* const> elements, const Node& viewer);

}  // namespace bulkhead::dom
