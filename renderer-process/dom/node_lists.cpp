#include "renderer-process/dom/node_lists.h"

#include <algorithm>
#include <set>

#include "common/text.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/rare_data.h"

namespace bulkhead::dom {
namespace {

NodeCollection::Finder children_finder(bool only_elements) {
  return [only_elements](const Node& root) {
    std::vector<Node*> children;
    for (Node* child = root.first_child(); child != nullptr; child = child->next_sibling()) {
      if (!only_elements || child->type() == Node::Type::element) children.push_back(child);
    }
    return children;
  };
}

bool has_qualified_name(const Element& element, const std::string& name) {
  return element.prefix().empty() ? element.local_name() == name : element.qualified_name() == name;
}

js::Value item_or_undefined(const Node* node) {
  return node == nullptr ? js::Value() : js::Value::of(node);
}

}  // namespace

void NodeCollection::trace(js::Tracer& tracer) const {
  // A live list's nodes are either in its root's tree or stale, and stale ones are never used.
  if (root_ != nullptr) return tracer(root_);
  for (const Node* node : nodes_) {
    tracer(node);
  }
}

const std::vector<Node*>& NodeCollection::nodes() {
  if (root_ != nullptr && version_ != tree_version) {
    nodes_ = find_(*root_);
    version_ = tree_version;
  }
  return nodes_;
}

js::Value NodeCollection::indexed_item(std::size_t index) {
  return item_or_undefined(item(index));
}

Node* HtmlCollection::find_by_name(const std::string& name) {
  const auto found = std::ranges::find_if(nodes(), [&](Node* node) {
    const Element& element = *node->as_element();
    return element.id() == name || (element.is_html() && element.attribute_or_empty("name"_name) == name);
  });
  return name.empty() || found == nodes().end() ? nullptr : *found;
}

js::Value HtmlCollection::named_item(const std::string& name) {
  return item_or_undefined(find_by_name(name));
}

std::vector<std::string> HtmlCollection::names() {
  std::vector<std::string> found;
  std::set<std::string_view> seen{""};
  for (const Node* node : nodes()) {
    for (const std::string_view name :
         {node->as_element()->id().view(), node->as_element()->attribute_or_empty("name"_name)}) {
      // A name that starts with a digit could be taken for an index.
      if (seen.insert(name).second && !is_ascii_digit(name.front())) found.emplace_back(name);
    }
  }
  return found;
}

NodeList& child_nodes(Node& node) {
  return view_of<NodeList>(node, View::child_nodes, node, children_finder(false));
}

HtmlCollection& child_elements(Node& node) {
  return view_of<HtmlCollection>(node, View::children, node, children_finder(true));
}

js::Root<HtmlCollection> elements_by_tag_name(Node& root, const std::string& name) {
  return js::make<HtmlCollection>(root, [name, html_name = to_ascii_lower(name)](const Node& subtree) {
    return subtree.filter_descendants([&](const Element& element) {
      return name == "*" ||
             has_qualified_name(element, element.is_html() && element.document().is_html ? html_name : name);
    });
  });
}

js::Root<HtmlCollection> elements_by_class_name(Node& root, const std::string& names) {
  return js::make<HtmlCollection>(root, [names](const Node& subtree) {
    const std::vector<std::string_view> wanted = split(names);
    return subtree.filter_descendants([&](const Element& element) {
      return !wanted.empty() &&
             std::ranges::all_of(wanted, [&](auto name) { return element.has_class(name); });
    });
  });
}

}  // namespace bulkhead::dom
