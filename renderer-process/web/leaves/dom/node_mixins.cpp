#include "renderer-process/web/leaves/dom/node_mixins.h"

#include <algorithm>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/node_lists.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::Node;

// https://dom.spec.whatwg.org/#convert-nodes-into-a-node
js::Root<Node> as_one_node(const js::Rest& arguments, dom::Document& document) {
  std::vector<js::Root<Node>> nodes;
  for (const js::Value& argument : arguments) {
    js::Root<Node> node = js::as<Node>(argument.cell());
    if (!node) node = js::make<dom::Text>(document, argument.to_string());
    nodes.push_back(node);
  }
  if (nodes.size() == 1) return nodes.front();
  js::Root<Node> fragment = js::make<dom::DocumentFragment>(document);
  for (const js::Root<Node>& node : nodes) {
    dom::append_child(*fragment, *node);
  }
  return fragment;
}

// The nearest sibling in one direction that is not about to be moved.
js::Root<Node> staying_sibling(const Node& node, Node* (Node::*step)() const, const js::Rest& moving) {
  Node* sibling = (node.*step)();
  while (sibling != nullptr &&
         std::ranges::any_of(moving, [&](const js::Value& each) { return each.cell() == sibling; })) {
    sibling = (sibling->*step)();
  }
  return sibling;
}

void insert_nodes_before(Node& node, const js::Rest& nodes) {
  const js::Root<Node> parent = node.parent();
  if (!parent) return;
  const js::Root<Node> previous = staying_sibling(node, &Node::previous_sibling, nodes);
  const js::Root<Node> added = as_one_node(nodes, node.document());
  dom::insert_before(*parent, *added, previous ? previous->next_sibling() : parent->first_child());
}

void insert_nodes_beside(Node& node, const js::Rest& nodes, bool replace) {
  const js::Root<Node> parent = node.parent();
  if (!parent) return;
  const js::Root<Node> next = staying_sibling(node, &Node::next_sibling, nodes);
  const js::Root<Node> added = as_one_node(nodes, node.document());
  if (replace && node.parent() == parent.get()) {
    dom::replace_child(*parent, *added, node);
  } else {
    dom::insert_before(*parent, *added, next.get());
  }
}

js::Root<dom::NodeList> query_selector_all(Node& root, const std::string& text) {
  const style::SelectorList selectors = selectors_from(text);
  return js::make<dom::NodeList>(root.filter_descendants(
      [&](dom::Element& element) { return style::matches(selectors, element, root); }));
}

js::Root<dom::HtmlCollection> elements_in_namespace(Node& root, const js::Value& space,
                                                    const std::string& name) {
  return js::make<dom::HtmlCollection>(
      root, [name, uri = space.is_nullish() ? "" : space.to_string()](const Node& subtree) {
        return subtree.filter_descendants([&](const dom::Element& element) {
          return (uri == "*" || element.namespace_uri() == uri) && (name == "*" || element.name() == name);
        });
      });
}

}  // namespace

style::SelectorList selectors_from(const std::string& text) {
  std::optional<style::SelectorList> selectors = style::parse_selectors(text);
  if (!selectors) throw js::dom_exception("SyntaxError", "'" + text + "' is not a valid selector");
  return std::move(*selectors);
}

dom::Element* query_selector(Node& root, const std::string& selectors) {
  const style::SelectorList parsed = selectors_from(selectors);
  return root.find_descendant([&](dom::Element& element) { return style::matches(parsed, element, root); });
}

std::string text_or_empty(const js::Value& value) {
  return value.is_null() ? "" : value.to_string();
}

void bind_parent_node(js::Interface& interface) {
  js::Binder<Node>(interface, kWindow)
      .getter("children", dom::child_elements)
      .getter("firstElementChild", &Node::first_element_child)
      .getter("lastElementChild", &Node::last_element_child)
      .getter("childElementCount", [](Node& node) { return dom::child_elements(node).length(); })
      .method("append",
              [](Node& node, const js::Rest& nodes) {
                dom::append_child(node, *as_one_node(nodes, node.document()));
              })
      .method("prepend",
              [](Node& node, const js::Rest& nodes) {
                const js::Root<Node> added = as_one_node(nodes, node.document());
                dom::insert_before(node, *added, node.first_child());
              })
      .method("replaceChildren",
              [](Node& node, const js::Rest& nodes) {
                dom::replace_children(node, as_one_node(nodes, node.document()).get());
              })
      .method("querySelector", query_selector)
      .method("querySelectorAll", query_selector_all);
}

void bind_child_node(js::Interface& interface) {
  js::Binder<Node>(interface, kWindow)
      .getter("previousElementSibling", &Node::previous_element_sibling)
      .getter("nextElementSibling", &Node::next_element_sibling)
      .method("before", insert_nodes_before)
      .method("after", [](Node& node, const js::Rest& nodes) { insert_nodes_beside(node, nodes, false); })
      .method("replaceWith",
              [](Node& node, const js::Rest& nodes) { insert_nodes_beside(node, nodes, true); })
      .method("remove", dom::remove);
}

void bind_element_search(js::Interface& interface) {
  js::Binder<Node>(interface, kWindow)
      .method("getElementsByTagName", dom::elements_by_tag_name)
      .method("getElementsByTagNameNS", elements_in_namespace)
      .method("getElementsByClassName", dom::elements_by_class_name);
}

}  // namespace bulkhead::web
