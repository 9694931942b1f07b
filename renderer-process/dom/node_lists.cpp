#include "renderer-process/dom/node_lists.h"

#include <algorithm>
#include <unordered_set>

#include "common/text.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/rare_data.h"

namespace bulkhead::dom {
namespace {

js::Value item_or_undefined(const Node* node) {
  return node == nullptr ? js::Value() : js::Value::of(node);
}

bool is_any_element(const Element& /*element*/, const Node& /*root*/, const NodeQuery& /*query*/) {
  return true;
}

// The arguments are the name for an HTML element, and the name for any other.
bool has_qualified_name(const Element& element, const Node& /*root*/, const NodeQuery& query) {
  const Name& name = query.arguments[element.is_html() ? 0 : 1];
  return element.prefix().empty() ? element.local_name() == name : element.qualified_name() == name.view();
}

bool has_namespace_and_name(const Element& element, const Node& /*root*/, const NodeQuery& query) {
  const auto& [namespace_uri, local_name] = query.arguments;
  return (namespace_uri == "*"_name || element.namespace_uri() == namespace_uri) &&
         (local_name == "*"_name || element.local_name() == local_name);
}

bool has_classes(const Element& element, const Node& /*root*/, const NodeQuery& query) {
  const std::span<const Name> wanted = query.arguments[0].tokens();
  return !wanted.empty() &&
         std::ranges::all_of(wanted, [&](const Name& name) { return element.has_class(name); });
}

bool has_classes_in_any_case(const Element& element, const Node& /*root*/, const NodeQuery& query) {
  const std::span<const Name> wanted = query.arguments[0].tokens();
  return !wanted.empty() && std::ranges::all_of(wanted, [&](const Name& name) {
    return std::ranges::any_of(element.classes(),
                               [&](const Name& own) { return equals_ignoring_case(own, name); });
  });
}

bool has_name_attribute(const Element& element, const Node& /*root*/, const NodeQuery& query) {
  const Name* name = element.is_html() ? element.attribute("name"_name) : nullptr;
  return name != nullptr && *name == query.arguments[0];
}

bool has_tag_and_attribute(const Element& element, const Node& /*root*/, const NodeQuery& query) {
  return (element.is_html(query.arguments[0]) || element.is_html(query.arguments[1])) &&
         (query.attributes[0].empty() || element.has_attribute(query.attributes[0]));
}

}  // namespace

void NodeCollection::trace(js::Tracer& tracer) const {
  tracer(root_);
  for (const Node* node : fixed_) {
    tracer(node);
  }
}

js::Value NodeCollection::indexed_item(std::size_t index) {
  return item_or_undefined(item(index));
}

Node* NodeCollection::item(std::uint32_t index) {
  if (live_) return live_->item(index);
  return index < fixed_.size() ? fixed_[index] : nullptr;
}

int HtmlCollection::index_of(const Node& node) {
  const std::optional<std::size_t> index = live().index_of(node);
  return index ? static_cast<int>(*index) : -1;
}

// Scripts ask for every property of a form by name first. Few of those names are interned.
LiveNodes::Named HtmlCollection::find_named(std::string_view name) {
  const std::optional<Name> interned = Name::find(name);
  return interned ? live().find_named(*interned) : LiveNodes::Named();
}

js::Value HtmlCollection::named_item(const std::string& name) {
  return item_or_undefined(find_by_name(name));
}

std::vector<std::string> HtmlCollection::names() {
  std::vector<std::string> found;
  std::unordered_set<std::string_view> seen{""};
  for (const Node* node : nodes()) {
    const Element& element = *node->as_element();
    for (const std::string_view name :
         {element.id().view(), element.is_html() ? element.attribute_or_empty("name"_name) : ""}) {
      if (seen.insert(name).second) found.emplace_back(name);
    }
  }
  return found;
}

NodeList& child_nodes(Node& node) {
  return view_of<NodeList>(node, View::child_nodes, node, NodeQuery{.depth = 1});
}

HtmlCollection& child_elements(Node& node) {
  return view_of<HtmlCollection>(node, View::children, node,
                                 NodeQuery{.matches = is_any_element, .depth = 1});
}

std::size_t child_element_count(Node& node) {
  constexpr std::size_t kFewChildren = 32;  // Counting these is cheaper than making a collection.
  std::size_t count = 0;
  for (const Element* child = node.first_element_child(); child != nullptr;
       child = child->next_element_sibling()) {
    if (++count > kFewChildren) return child_elements(node).length();
  }
  return count;
}

js::Root<HtmlCollection> elements_by_tag_name(Node& root, std::string_view qualified_name) {
  const Name name(qualified_name);
  return js::make<HtmlCollection>(
      root, NodeQuery{.matches = name == "*"_name ? is_any_element : has_qualified_name,
                      .arguments = {root.document().is_html ? name.to_ascii_lower() : name, name}});
}

js::Root<HtmlCollection> elements_by_namespace(Node& root, std::string_view namespace_uri,
                                               std::string_view local_name) {
  return js::make<HtmlCollection>(root, NodeQuery{.matches = has_namespace_and_name,
                                                  .arguments = {Name(namespace_uri), Name(local_name)}});
}

js::Root<HtmlCollection> elements_by_class_name(Node& root, std::string_view names) {
  return js::make<HtmlCollection>(
      root, NodeQuery{.matches = root.document().is_in_quirks_mode ? has_classes_in_any_case : has_classes,
                      .arguments = {Name(names)},
                      .attributes = {"class"_name}});
}

js::Root<NodeList> elements_by_name(Node& root, std::string_view name) {
  return js::make<NodeList>(
      root, NodeQuery{.matches = has_name_attribute, .arguments = {Name(name)}, .attributes = {"name"_name}});
}

NodeQuery html_elements_query(const Name& tag, const Name& other_tag, const Name& attribute) {
  return {.matches = has_tag_and_attribute, .arguments = {tag, other_tag}, .attributes = {attribute}};
}

}  // namespace bulkhead::dom
