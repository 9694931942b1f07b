// Lists of nodes, fixed or live: https://dom.spec.whatwg.org/#old-style-collections
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

class NodeCollection : public js::Cell, public js::ExoticBehaviour {
 public:
  // It must hold no cell or value.
  using Finder = std::function<std::vector<Node*>(const Node& root)>;

  explicit NodeCollection(std::vector<Node*> nodes = {}) : nodes_(std::move(nodes)) {
    report_allocation(nodes_.size() * sizeof(void*));
  }

  // A live list looks again whenever a tree has changed.
  NodeCollection(Node& root, Finder find) : root_(&root), find_(std::move(find)) {}

  void trace(js::Tracer& tracer) const override;
  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  std::size_t length() override { return nodes().size(); }
  js::Value indexed_item(std::size_t index) override;
  Node* item(std::uint32_t index) { return index < length() ? nodes_[index] : nullptr; }

 protected:
  Node* root() const { return root_; }
  const std::vector<Node*>& nodes();

 private:
  Node* root_ = nullptr;
  Finder find_;
  std::vector<Node*> nodes_;
  std::uint64_t version_ = 0;
};

class NodeList : public NodeCollection {
 public:
  BULKHEAD_INTERFACE("NodeList", nullptr)
  using NodeCollection::NodeCollection;
};

class HtmlCollection : public NodeCollection {
 public:
  BULKHEAD_INTERFACE("HTMLCollection", nullptr)
  using NodeCollection::NodeCollection;

  Node* find_by_name(const std::string& name);
  js::Value named_item(const std::string& name) override;
  std::vector<std::string> names() override;
};

NodeList& child_nodes(Node& node);
HtmlCollection& child_elements(Node& node);
js::Root<HtmlCollection> elements_by_tag_name(Node& root, const std::string& name);
js::Root<HtmlCollection> elements_by_class_name(Node& root, const std::string& names);

}  // namespace bulkhead::dom
