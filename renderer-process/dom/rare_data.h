// The parts of a node that are made only when a script asks for them.
#pragma once

#include <vector>

#include "renderer-process/dom/mutation_observer.h"
#include "renderer-process/dom/name.h"
#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

class Attr;

// The objects that are views of a node, such as `childNodes`. Each is the same object every time.
enum class View {
  child_nodes,
  children,
  class_list,
  dataset,
  attributes,
  style,
  sheet,
  token_list,  // Of the one other attribute of tokens that an element may have, such as `rel`.
  validity,
  labels,
  files,
  implementation,
  controls,
  options,
  selected_options,
  forms,
  images,
  links,
  anchors,
  scripts,
  rows,
  cells,
  bodies
};

struct Node::RareData {
  std::vector<MutationRegistration> registrations;
  std::vector<std::pair<View, js::Cell*>> views;
  std::vector<Attr*> attribute_nodes;
  Name namespace_uri;  // Of an element in a namespace that the browser does not know.
  Name prefix;
};

template <typename T, typename... Args>
T& view_of(Node& node, View kind, Args&&... args) {
  for (const auto& [existing_kind, view] : node.rare_data().views) {
    if (existing_kind == kind) return static_cast<T&>(*view);
  }
  const js::Root<T> view = js::make<T>(std::forward<Args>(args)...);
  node.rare_data().views.emplace_back(kind, view.get());
  return *view;
}

}  // namespace bulkhead::dom
