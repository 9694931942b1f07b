// How a document tells the layers above it what happened. Any of these may run script.
#pragma once

#include <string>

#include "common/url/url.h"

namespace bulkhead::dom {

class CharacterData;
class Element;
class Node;

class DocumentObserver {
 public:
  // `node` is the root of what was inserted, or is removed.
  virtual void node_inserted(Node& node) = 0;
  virtual void node_will_be_removed(Node& node) = 0;
  virtual void node_removed(Node& node) = 0;

  // After all the insertions or removals of one operation.
  virtual void children_changed(Node& parent) = 0;

  virtual void attribute_changed(Element& element, const std::string& name) = 0;
  virtual void text_changed(CharacterData& node, const std::string& old_data) = 0;
  virtual void link_activated(const Element& link, const Url& url) = 0;
  virtual void listener_added(std::string_view type) = 0;

 protected:
  ~DocumentObserver() = default;
};

}  // namespace bulkhead::dom
