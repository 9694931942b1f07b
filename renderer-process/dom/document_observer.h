// How a document tells the layers above it what happened. Any of these may run script, unless it says not.
#pragma once

#include <functional>
#include <string>

#include "common/url/url.h"
#include "renderer-process/dom/name.h"

namespace bulkhead::dom {

class CharacterData;
class Element;
class Node;
class ShadowRoot;

class DocumentObserver {
 public:
  // `node` is the root of what was inserted, or is removed.
  virtual void node_inserted(Node& node) = 0;
  virtual void node_will_be_removed(Node& node) = 0;
  virtual void node_removed(Node& node) = 0;

  // After all the insertions or removals of one operation.
  virtual void children_changed(Node& parent) = 0;

  // `old_value` is empty if the attribute is new.
  virtual void attribute_changed(Element& element, const Name& name, const Name& old_value) = 0;

  // `old_data` is empty unless the observer fires_mutation_events(), since a copy is costly.
  virtual void text_changed(CharacterData& node, const std::string& old_data) = 0;
  virtual bool fires_mutation_events() const = 0;

  virtual void link_activated(const Element& link, const Url& url) = 0;
  virtual void listener_added(std::string_view type) = 0;

  // An ElementState, or an answer of control_state.h, has changed. This runs no script, and may come in the
  // middle of a change to the tree.
  virtual void state_changed(Element& element) = 0;

  // The rest of the flat tree's changes, for connected nodes: a slot or a new shadow host shows other
  // children, an element is shown in another place or in none, or a shadow tree enters or leaves the
  // document. These run no script, and come in the middle of a change to the tree.
  virtual void flat_children_changed(Element& /*parent*/) {}
  virtual void flat_parent_changed(Element& /*element*/) {}
  virtual void shadow_root_connected(ShadowRoot& /*root*/) {}
  virtual void shadow_root_disconnected(ShadowRoot& /*root*/) {}

  // The element has entered or left the top layer. This runs no script.
  virtual void top_layer_changed(Element& /*element*/) {}

  // Whether the document's Content Security Policy lets these take effect. They run no script.
  virtual bool allows_handler_attribute(Element& element, const Name& code) = 0;
  virtual bool allows_style_attribute(Element& element, const Name& declarations) = 0;
  virtual bool allows_base_url(const Url& url) = 0;

  // Moves the focus to `element`, if it can take it.
  virtual void focus_requested(Element& element) = 0;

  // For the events that an element fires later. This runs no script.
  virtual void queue_task(std::string name, std::function<void()> steps) = 0;

 protected:
  ~DocumentObserver() = default;
};

}  // namespace bulkhead::dom
