// Node, the kinds of node that hold text, and lists of nodes.

#include <unicode/unistr.h>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/node_lists.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/bindings.h"
#include "renderer-process/web/dom_bindings/node_mixins.h"
#include "renderer-process/web/window/window.h"

namespace bulkhead::web {
namespace {

using dom::CharacterData;
using dom::Node;

std::optional<std::string> node_value(Node& node) {
  const auto* data = js::as<CharacterData>(&node);
  return data == nullptr ? std::nullopt : std::optional(data->data());
}

void set_node_value(Node& node, const js::Value& value) {
  if (auto* data = js::as<CharacterData>(&node)) data->set_data(value.is_nullish() ? "" : value.to_string());
}

bool takes_text_as_children(const Node& node) {
  return node.type() == Node::Type::element || node.type() == Node::Type::fragment;
}

std::optional<std::string> text_content(Node& node) {
  return takes_text_as_children(node) ? node.descendant_text() : node_value(node);
}

void set_text_content(Node& node, const js::Value& value) {
  if (!takes_text_as_children(node)) return set_node_value(node, value);
  dom::replace_children_with_text(node, value.is_nullish() ? "" : value.to_string());
}

Node& remove_child(Node& parent, Node& child) {
  if (child.parent() != &parent)
    throw js::dom_exception("NotFoundError", "the node is not a child of this node");
  dom::remove(child);
  return child;
}

// Scripts count text in UTF-16 code units.
icu::UnicodeString utf16_of(const CharacterData& node) {
  return icu::UnicodeString::fromUTF8(node.data());
}

js::Root<dom::Text> split_text(dom::Text& text, std::uint32_t offset) {
  const icu::UnicodeString whole = utf16_of(text);
  if (offset > static_cast<std::uint32_t>(whole.length()))
    throw js::dom_exception("IndexSizeError", "the offset is past the end");
  std::string head;
  std::string tail;
  whole.tempSubString(0, static_cast<std::int32_t>(offset)).toUTF8String(head);
  whole.tempSubString(static_cast<std::int32_t>(offset)).toUTF8String(tail);
  js::Root<dom::Text> rest = js::make<dom::Text>(text.document(), std::move(tail));
  if (text.parent() != nullptr) dom::insert_before(*text.parent(), *rest, text.next_sibling());
  text.set_data(std::move(head));
  return rest;
}

template <typename T>
js::Root<T> construct_character_data(const std::optional<std::string>& data) {
  return js::make<T>(Window::current().document(), data.value_or(""));
}

void bind_character_data() {
  js::Binder<CharacterData>(kWindow)
      .attribute("data", &CharacterData::data,
                 [](CharacterData& node, const js::Value& data) { node.set_data(text_or_empty(data)); })
      .getter("length", [](CharacterData& node) { return utf16_of(node).length(); })
      .method("appendData",
              [](CharacterData& node, const std::string& data) { node.set_data(node.data() + data); });
  bind_child_node(CharacterData::own_interface);
  js::Binder<dom::Text>(kWindow)
      .constructor(construct_character_data<dom::Text>)
      .method("splitText", split_text);
  js::Binder<dom::Comment>(kWindow).constructor(construct_character_data<dom::Comment>);
}

}  // namespace

void bind_node() {
  js::Binder<Node>(kWindow)
      .constant("ELEMENT_NODE", 1)
      .constant("ATTRIBUTE_NODE", 2)
      .constant("TEXT_NODE", 3)
      .constant("COMMENT_NODE", 8)
      .constant("DOCUMENT_NODE", 9)
      .constant("DOCUMENT_TYPE_NODE", 10)
      .constant("DOCUMENT_FRAGMENT_NODE", 11)
      .constant("DOCUMENT_POSITION_DISCONNECTED", 1)
      .constant("DOCUMENT_POSITION_PRECEDING", 2)
      .constant("DOCUMENT_POSITION_FOLLOWING", 4)
      .constant("DOCUMENT_POSITION_CONTAINS", 8)
      .constant("DOCUMENT_POSITION_CONTAINED_BY", 16)
      .getter("nodeType", &Node::type)
      .getter("nodeName", &Node::node_name)
      .getter("baseURI", [](Node& node) { return node.document().base_url().href(); })
      .getter("isConnected", &Node::is_connected)
      .getter("ownerDocument",
              [](Node& node) { return node.type() == Node::Type::document ? nullptr : &node.document(); })
      .getter("parentNode", &Node::parent)
      .getter("parentElement", &Node::parent_element)
      .getter("childNodes", dom::child_nodes)
      .getter("firstChild", &Node::first_child)
      .getter("lastChild", &Node::last_child)
      .getter("previousSibling", &Node::previous_sibling)
      .getter("nextSibling", &Node::next_sibling)
      .attribute("nodeValue", node_value, set_node_value)
      .attribute("textContent", text_content, set_text_content)
      .method("getRootNode", &Node::root)
      .method("hasChildNodes", [](Node& node) { return node.first_child() != nullptr; })
      .method("contains", &Node::contains)
      .method("compareDocumentPosition", &Node::compare_position)
      .method("isSameNode", [](Node& node, Node* other) { return &node == other; })
      .method("normalize", dom::normalize)
      .method("cloneNode",
              [](Node& node, std::optional<bool> deep) {
                return dom::clone(node, node.document(), deep.value_or(false));
              })
      .method("appendChild",
              [](Node& parent, Node& node) {
                dom::append_child(parent, node);
                return &node;
              })
      .method("insertBefore",
              [](Node& parent, Node& node, Node* child) {
                dom::insert_before(parent, node, child);
                return &node;
              })
      .method("replaceChild",
              [](Node& parent, Node& node, Node& child) {
                dom::replace_child(parent, node, child);
                return &child;
              })
      .method("removeChild", remove_child);
  bind_character_data();
}

void bind_collections() {
  js::Binder<dom::NodeList>(kWindow)
      .kind(js::Interface::Kind::array_like)
      .getter("length", &dom::NodeList::length)
      .method("item", &dom::NodeList::item);
  js::Binder<dom::HtmlCollection>(kWindow)
      .kind(js::Interface::Kind::array_like)
      .getter("length", &dom::HtmlCollection::length)
      .method("item", &dom::HtmlCollection::item)
      .method("namedItem", &dom::HtmlCollection::find_by_name);
}

}  // namespace bulkhead::web
