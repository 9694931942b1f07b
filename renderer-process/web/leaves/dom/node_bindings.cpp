// Node, the kinds of node that hold text, and lists of nodes.

#include "renderer-process/dom/attr.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/node_lists.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/names.h"
#include "renderer-process/web/leaves/dom/node_mixins.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {
namespace {

using dom::CharacterData;
using dom::Node;

std::optional<std::string_view> node_value(Node& node) {
  if (const auto* data = js::as<CharacterData>(&node)) return data->data();
  const auto* attribute = js::as<dom::Attr>(&node);
  return attribute == nullptr ? std::nullopt : std::optional(attribute->attribute().value.view());
}

void set_node_value(Node& node, const js::Nullable<std::string>& value) {
  const std::string_view text = value ? *value : std::string_view();
  if (auto* data = js::as<CharacterData>(&node)) return data->set_data(text);
  if (auto* attribute = js::as<dom::Attr>(&node)) attribute->set_value(text);
}

bool takes_text_as_children(const Node& node) {
  return node.type() == Node::Type::element || node.type() == Node::Type::fragment;
}

js::Value text_content(Node& node) {
  return takes_text_as_children(node) ? js::to_js(node.descendant_text()) : js::to_js(node_value(node));
}

void set_text_content(Node& node, const js::Nullable<std::string>& value) {
  if (!takes_text_as_children(node)) return set_node_value(node, value);
  dom::replace_children_with_text(node, value ? *value : std::string_view());
}

struct RootNodeOptions {
  void declare(js::Members& members) { members({{"composed", composed}}); }

  bool composed = false;
};

Node& root_node(Node& node, const RootNodeOptions& options) {
  return (options.composed ? dom::retarget(node, nullptr) : node).root();
}

Node& remove_child(Node& parent, Node& child) {
  if (child.parent() != &parent)
    throw js::dom_exception("NotFoundError", "the node is not a child of this node");
  dom::remove(child);
  return child;
}

bool has_equal_attributes(const dom::Element& left, const dom::Element& right) {
  return left.attributes().size() == right.attributes().size() &&
         std::ranges::all_of(left.attributes(), [&](const dom::Attribute& attribute) {
           const dom::Attribute* other =
               right.find_attribute(attribute.namespace_uri, attribute.local_name());
           return other != nullptr && other->value == attribute.value;
         });
}

bool is_equal_apart_from_children(Node& left, Node& right) {
  if (left.type() != right.type() || node_value(left) != node_value(right)) return false;
  if (const dom::Element* element = left.as_element()) {
    const dom::Element& other = *right.as_element();
    return element->local_name() == other.local_name() && element->prefix() == other.prefix() &&
           element->namespace_uri() == other.namespace_uri() && has_equal_attributes(*element, other);
  }
  if (const auto* node = js::as<dom::Attr>(&left)) {
    const dom::Attribute& other = static_cast<dom::Attr&>(right).attribute();
    return node->attribute().local_name() == other.local_name() &&
           node->attribute().namespace_uri == other.namespace_uri;
  }
  if (const auto* doctype = js::as<dom::DocumentType>(&left)) {
    const auto& other = static_cast<dom::DocumentType&>(right);
    if (doctype->public_id != other.public_id || doctype->system_id != other.system_id) return false;
  }
  return left.node_name() == right.node_name();
}

// https://dom.spec.whatwg.org/#concept-node-equals
bool is_equal_node(Node& root, Node* other_root) {
  if (other_root == nullptr) return false;
  for (Node *left = &root, *right = other_root; left != nullptr;
       left = left->next_within(root), right = right->next_within(*other_root)) {
    const bool has_same_shape =
        (left->first_child() == nullptr) == (right->first_child() == nullptr) &&
        (left == &root || (left->next_sibling() == nullptr) == (right->next_sibling() == nullptr));
    if (!has_same_shape || !is_equal_apart_from_children(*left, *right)) return false;
  }
  return true;
}

// The element at which a search for a namespace starts.
const dom::Element* element_in_scope(Node& node) {
  if (const auto* attribute = js::as<dom::Attr>(&node)) return attribute->element();
  if (node.type() == Node::Type::document) return node.first_element_child();
  return node.as_element() != nullptr ? node.as_element() : node.parent_element();
}

// https://dom.spec.whatwg.org/#locate-a-namespace
std::optional<std::string_view> lookup_namespace(Node& node, const js::Nullable<std::string>& given) {
  const std::string prefix = given.value_or("");
  for (const dom::Element* element = element_in_scope(node); element != nullptr;
       element = element->parent_element()) {
    if (prefix == "xml") return dom::kXmlNamespace;
    if (prefix == "xmlns") return dom::kXmlnsNamespace;
    if (!element->namespace_uri().empty() && element->prefix() == prefix) return element->namespace_uri();
    if (const dom::Attribute* declared =
            element->find_attribute(dom::kXmlnsNamespace, prefix.empty() ? "xmlns" : prefix))
      return null_if_empty(declared->value);
  }
  return std::nullopt;
}

// https://dom.spec.whatwg.org/#locate-a-namespace-prefix
std::optional<std::string_view> lookup_prefix(Node& node, const js::Nullable<std::string>& given) {
  const std::string uri = given.value_or("");
  for (const dom::Element* element = element_in_scope(node); element != nullptr;
       element = element->parent_element()) {
    if (element->namespace_uri() == uri && !element->prefix().empty()) return element->prefix();
    for (const dom::Attribute& attribute : element->attributes()) {
      if (attribute.prefix() == "xmlns" && attribute.value == uri && !uri.empty())
        return attribute.local_name();
    }
  }
  return std::nullopt;
}

std::string whole_text(dom::Text& text) {
  const dom::Text* first = &text;
  while (const auto* earlier = js::as<dom::Text>(first->previous_sibling())) {
    first = earlier;
  }
  std::string whole;
  for (const dom::Text* piece = first; piece != nullptr; piece = js::as<dom::Text>(piece->next_sibling())) {
    dom::append_wtf8(whole, piece->data());
  }
  return whole;
}

template <typename T>
js::Root<T> construct_character_data(const std::optional<std::string>& data) {
  return js::make<T>(Window::current().document(), data.value_or(""));
}

void bind_character_data() {
  js::Binder<CharacterData>(kWindow)
      .attribute("data", &CharacterData::data,
                 [](CharacterData& node, const js::NullToEmpty& data) { node.set_data(data); })
      .getter("length", &CharacterData::length)
      .method("substringData", &CharacterData::substring)
      .method("replaceData", &CharacterData::replace_data)
      .method("appendData", &CharacterData::append_data)
      .method("insertData", [](CharacterData& node, std::uint32_t offset,
                               const std::string& data) { node.replace_data(offset, 0, data); })
      .method("deleteData", [](CharacterData& node, std::uint32_t offset, std::uint32_t count) {
        node.replace_data(offset, count, "");
      });
  bind_child_node(CharacterData::own_interface);
  bind_element_siblings(CharacterData::own_interface);
  js::Binder<dom::Text>(kWindow)
      .constructor(construct_character_data<dom::Text>)
      .getter("wholeText", whole_text)
      .method("splitText", &dom::Text::split);
  js::Binder<dom::Comment>(kWindow).constructor(construct_character_data<dom::Comment>);
  js::Binder<dom::CDataSection>{kWindow};
  js::Binder<dom::ProcessingInstruction>(kWindow).getter("target", &dom::ProcessingInstruction::target);
}

}  // namespace

void bind_node() {
  js::Binder<Node>(kWindow)
      .constant("ELEMENT_NODE", 1)
      .constant("ATTRIBUTE_NODE", 2)
      .constant("TEXT_NODE", 3)
      .constant("CDATA_SECTION_NODE", 4)
      .constant("ENTITY_REFERENCE_NODE", 5)
      .constant("ENTITY_NODE", 6)
      .constant("PROCESSING_INSTRUCTION_NODE", 7)
      .constant("COMMENT_NODE", 8)
      .constant("DOCUMENT_NODE", 9)
      .constant("DOCUMENT_TYPE_NODE", 10)
      .constant("DOCUMENT_FRAGMENT_NODE", 11)
      .constant("NOTATION_NODE", 12)
      .constant("DOCUMENT_POSITION_DISCONNECTED", 1)
      .constant("DOCUMENT_POSITION_PRECEDING", 2)
      .constant("DOCUMENT_POSITION_FOLLOWING", 4)
      .constant("DOCUMENT_POSITION_CONTAINS", 8)
      .constant("DOCUMENT_POSITION_CONTAINED_BY", 16)
      .constant("DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC", 32)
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
      .method("getRootNode", root_node)
      .method("hasChildNodes", [](Node& node) { return node.first_child() != nullptr; })
      .method("contains", &Node::contains)
      .method("compareDocumentPosition", &Node::compare_position)
      .method("isSameNode", [](Node& node, Node* other) { return &node == other; })
      .method("isEqualNode", is_equal_node)
      .method("lookupNamespaceURI", lookup_namespace)
      .method("lookupPrefix", lookup_prefix)
      .method("isDefaultNamespace",
              [](Node& node, const NamespaceArgument& uri) {
                return lookup_namespace(node, {}).value_or("") == uri.value_or("");
              })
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
      .kind(js::Interface::Kind::indexed)
      .getter("length", &dom::HtmlCollection::length)
      .method("item", &dom::HtmlCollection::item)
      .method("namedItem", &dom::HtmlCollection::find_by_name);
}

}  // namespace bulkhead::web
