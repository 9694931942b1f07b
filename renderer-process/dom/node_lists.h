// Lists of nodes, fixed or live, as scripts see them: https://dom.spec.whatwg.org/#old-style-collections
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "renderer-process/dom/live_nodes.h"
#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

class NodeCollection : public js::Cell, public js::ExoticBehaviour {
 public:
  explicit NodeCollection(std::vector<Node*> nodes = {}) : fixed_(std::move(nodes)) {
    report_allocation(fixed_.size() * sizeof(void*));
  }
  NodeCollection(Node& root, const NodeQuery& query) : root_(&root), live_(LiveNodes::of(root, query)) {}

  void trace(js::Tracer& tracer) const override;
  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  // The span lasts until the tree changes.
  std::span<Node* const> nodes() { return live_ ? live_->nodes() : fixed_; }
  std::size_t length() override { return nodes().size(); }
  js::Value indexed_item(std::size_t index) override;
  Node* item(std::uint32_t index);

 protected:
  Node* root() const { return root_; }
  LiveNodes& live() const { return *live_; }

 private:
  Node* root_ = nullptr;
  std::shared_ptr<LiveNodes> live_;
  std::vector<Node*> fixed_;
};

class NodeList : public NodeCollection {
 public:
  BULKHEAD_INTERFACE("NodeList", nullptr)
  using NodeCollection::NodeCollection;
};

class HtmlCollection : public NodeCollection {
 public:
  BULKHEAD_INTERFACE("HTMLCollection", nullptr)

  HtmlCollection(Node& root, const NodeQuery& query) : NodeCollection(root, query) {}

  // -1 if the node is not in the collection.
  int index_of(const Node& node);

  Element* find_by_name(std::string_view name) { return find_named(name).first; }
  js::Value named_item(const std::string& name) override;
  std::vector<std::string> names() override;

 protected:
  LiveNodes::Named find_named(std::string_view name);
};

NodeList& child_nodes(Node& node);
HtmlCollection& child_elements(Node& node);
std::size_t child_element_count(Node& node);

// In these two, "*" matches anything.
js::Root<HtmlCollection> elements_by_tag_name(Node& root, std::string_view qualified_name);
js::Root<HtmlCollection> elements_by_namespace(Node& root, std::string_view namespace_uri,
                                               std::string_view local_name);
js::Root<HtmlCollection> elements_by_class_name(Node& root, std::string_view names);
js::Root<NodeList> elements_by_name(Node& root, std::string_view name);

// The HTML elements with either tag, and with `attribute` if one is given.
NodeQuery html_elements_query(const Name& tag, const Name& other_tag = {}, const Name& attribute = {});

}  // namespace bulkhead::dom
