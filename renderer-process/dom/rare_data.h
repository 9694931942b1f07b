// The parts of a node that are made only when a script asks for them.
#pragma once

#include <memory>
#include <vector>

#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/mutation_observer.h"

namespace bulkhead::dom {

class Attr;
class LiveNodes;

// The objects that are views of a node, such as `childNodes`. Each is the same object every time.
enum class View {
  child_nodes,
  children,
  class_list,
  dataset,
  attributes,
  style,
  token_list,  // Of `rel`, `sandbox` or `for`. No element has two of them.
  sizes,
  svg_values,
  layout_observers,
  animations,
  validity,
  labels,
  files,
  implementation,
  radio_groups,
  adopted_sheets,
  style_sheets,
  part_list,
  popover,
  reflected_elements,
  controls,
  options,
  selected_options,
  forms,
  images,
  links,
  anchors,
  applets,
  embeds,
  scripts,
  rows,
  section_rows,
  cells,
  bodies
};

struct Node::RareData : TargetData {
  std::vector<MutationRegistration> registrations;
  std::vector<std::pair<View, js::Cell*>> views;
  std::vector<std::shared_ptr<LiveNodes>> tracking_lists;  // Those whose root this node is.
  std::vector<Attr*> attribute_nodes;
  Name namespace_uri;  // Of an element in a namespace that the browser does not know.
  Name prefix;
  SourcePosition source_position;
  ShadowRoot* shadow_root = nullptr;
  CustomElement* custom_element = nullptr;  // From when its upgrade is first queued.
  js::Weak<Element> manual_slot;            // The slot to which a script last assigned the node.
  Name is_value;                            // Of a customized built-in element.
  Name nonce;
  bool is_style_attribute_blocked = false;
};

inline Node::RareData* Node::rare_data_if_any() const {
  return static_cast<RareData*>(target_data_if_any());
}

// Null if nothing has asked for the view yet.
template <typename T>
T* view_if_any(const Node& node, View kind) {
  if (node.rare_data_if_any() == nullptr) return nullptr;
  for (const auto& [existing_kind, view] : node.rare_data_if_any()->views) {
    if (existing_kind == kind) return static_cast<T*>(view);
  }
  return nullptr;
}

template <typename T, typename... Args>
T& view_of(Node& node, View kind, Args&&... args) {
  if (T* existing = view_if_any<T>(node, kind)) return *existing;
  const js::Root<T> view = js::make<T>(std::forward<Args>(args)...);
  node.rare_data().views.emplace_back(kind, view.get());
  return *view;
}

}  // namespace bulkhead::dom
