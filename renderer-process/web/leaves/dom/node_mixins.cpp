#include "renderer-process/web/leaves/dom/node_mixins.h"

#include <unordered_set>
#include <variant>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/node_lists.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/names.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::Node;

using NodesOrText = js::Variadic<std::variant<js::Root<Node>, std::string>>;

js::Root<Node> as_node(const NodesOrText::value_type& argument, dom::Document& document) {
  if (const auto* text = std::get_if<std::string>(&argument)) return js::make<dom::Text>(document, *text);
  return std::get<js::Root<Node>>(argument);
}

// https://dom.spec.whatwg.org/#convert-nodes-into-a-node
js::Root<Node> as_one_node(const NodesOrText& arguments, dom::Document& document) {
  if (arguments.size() == 1) return as_node(arguments.front(), document);
  js::Root<Node> fragment = js::make<dom::DocumentFragment>(document);
  for (const auto& argument : arguments) {
    dom::append_child(*fragment, *as_node(argument, document));
  }
  return fragment;
}

// The nearest sibling in one direction that is not about to be moved.
js::Root<Node> staying_sibling(const Node& node, Node* (Node::*step)() const, const NodesOrText& arguments) {
  std::unordered_set<const Node*> moving;
  for (const auto& argument : arguments) {
    const auto* moved = std::get_if<js::Root<Node>>(&argument);
    if (moved != nullptr && (*moved)->parent() == node.parent()) moving.insert(moved->get());
  }
  Node* sibling = (node.*step)();
  while (moving.contains(sibling)) {
    sibling = (sibling->*step)();
  }
  return sibling;
}

void insert_nodes_before(Node& node, const NodesOrText& nodes) {
  const js::Root<Node> parent = node.parent();
  if (!parent) return;
  const js::Root<Node> previous = staying_sibling(node, &Node::previous_sibling, nodes);
  const js::Root<Node> added = as_one_node(nodes, node.document());
  dom::insert_before(*parent, *added, previous ? previous->next_sibling() : parent->first_child());
}

void insert_nodes_beside(Node& node, const NodesOrText& nodes, bool replace) {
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
  return js::make<dom::NodeList>(selectors_from(text)->all(root));
}

}  // namespace

std::shared_ptr<const style::SelectorQuery> selectors_from(const std::string& text) {
  std::shared_ptr<const style::SelectorQuery> selectors = style::SelectorQuery::get(text);
  if (!selectors) throw js::dom_exception("SyntaxError", "'" + text + "' is not a valid selector");
  return selectors;
}

dom::Element* query_selector(Node& root, const std::string& selectors) {
  return selectors_from(selectors)->first(root);
}

void bind_parent_node(js::Interface& interface) {
  js::Binder<Node>(interface, kWindow)
      .getter("children", dom::child_elements)
      .getter("firstElementChild", &Node::first_element_child)
      .getter("lastElementChild", &Node::last_element_child)
      .getter("childElementCount", dom::child_element_count)
      .method("append",
              [](Node& node, const NodesOrText& nodes) {
                dom::append_child(node, *as_one_node(nodes, node.document()));
              })
      .method("prepend",
              [](Node& node, const NodesOrText& nodes) {
                const js::Root<Node> added = as_one_node(nodes, node.document());
                dom::insert_before(node, *added, node.first_child());
              })
      .method("replaceChildren",
              [](Node& node, const NodesOrText& nodes) {
                const js::Root<Node> added = as_one_node(nodes, node.document());
                dom::check_can_insert(node, *added, nullptr);  // As if the old children stayed.
                dom::replace_children(node, added.get());
              })
      .method("querySelector", query_selector)
      .method("querySelectorAll", query_selector_all)
      .unscopable({"append", "prepend", "replaceChildren"});
}

void bind_element_siblings(js::Interface& interface) {
  js::Binder<Node>(interface, kWindow)
      .getter("previousElementSibling", &Node::previous_element_sibling)
      .getter("nextElementSibling", &Node::next_element_sibling);
}

void bind_child_node(js::Interface& interface) {
  js::Binder<Node>(interface, kWindow)
      .method("before", insert_nodes_before)
      .method("after", [](Node& node, const NodesOrText& nodes) { insert_nodes_beside(node, nodes, false); })
      .method("replaceWith",
              [](Node& node, const NodesOrText& nodes) { insert_nodes_beside(node, nodes, true); })
      .method("remove", dom::remove)
      .unscopable({"after", "before", "remove", "replaceWith"});
}

void bind_element_search(js::Interface& interface) {
  js::Binder<Node>(interface, kWindow)
      .method("getElementsByTagName", dom::elements_by_tag_name)
      .method("getElementsByTagNameNS",
              [](Node& root, const NamespaceArgument& space, const std::string& name) {
                return dom::elements_by_namespace(root, space.value_or(""), name);
              })
      .method("getElementsByClassName", dom::elements_by_class_name);
}

}  // namespace bulkhead::web
