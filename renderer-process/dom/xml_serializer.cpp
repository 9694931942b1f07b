#include "renderer-process/dom/xml_serializer.h"

#include <fmt/format.h>

#include <map>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/html_serializer.h"

namespace bulkhead::dom {
namespace {

using Prefixes =
    std::map<std::string, std::string, std::less<>>;  // To namespaces. The default one's is empty.

std::string escape_xml(std::string_view text, bool is_attribute) {
  std::string escaped;
  for (const char c : text) {
    if (c == '&') {
      escaped += "&amp;";
    } else if (c == '<') {
      escaped += "&lt;";
    } else if (c == '>') {
      escaped += "&gt;";
    } else if (is_attribute && c == '"') {
      escaped += "&quot;";
    } else if (is_attribute && (c == '\t' || c == '\n' || c == '\r')) {
      escaped += fmt::format("&#{};", int{c});
    } else {
      escaped += c;
    }
  }
  return escaped;
}

std::string xml_attribute(std::string_view name, std::string_view value) {
  return fmt::format(R"( {}="{}")", name, escape_xml(value, true));
}

// Nothing if the prefix already means that.
std::string declare_prefix(Prefixes& known, const std::string& prefix, std::string_view uri) {
  if (known[prefix] == uri) return "";
  known[prefix] = uri;
  return xml_attribute(prefix.empty() ? "xmlns" : "xmlns:" + prefix, uri);
}

// An attribute has a namespace only through a prefix.
std::string prefix_for(const Namespace& space, const Prefixes& known) {
  if (!space.prefix.empty()) return std::string(space.prefix);
  for (const auto& [prefix, uri] : known) {
    if (!prefix.empty() && uri == space.uri) return prefix;
  }
  std::size_t number = 1;
  while (known.contains(fmt::format("ns{}", number))) {
    ++number;
  }
  return fmt::format("ns{}", number);
}

std::string xml_attributes(const Element& element, Prefixes& known) {
  for (const Attribute& attribute : element.attributes()) {
    if (attribute.space->uri != kXmlnsNamespace) continue;
    known[attribute.name == "xmlns" ? "" : std::string(attribute.local_name())] = attribute.value.view();
  }
  const std::string own_declaration =
      declare_prefix(known, std::string(element.space().prefix), element.namespace_uri());
  std::string text = own_declaration;
  for (const Attribute& attribute : element.attributes()) {
    if (attribute.name == "xmlns" && own_declaration.starts_with(" xmlns=")) continue;
    if (attribute.space->uri.empty() || attribute.space->uri == kXmlnsNamespace) {
      text += xml_attribute(attribute.name, attribute.value);
      continue;
    }
    const std::string prefix = prefix_for(*attribute.space, known);
    text += declare_prefix(known, prefix, attribute.space->uri);
    text += xml_attribute(fmt::format("{}:{}", prefix, attribute.local_name()), attribute.value);
  }
  return text;
}

std::string xml_of_leaf(const Node& node) {
  if (const auto* text = js::as<Text>(&node)) return escape_xml(text->data(), false);
  if (const auto* comment = js::as<Comment>(&node)) return "<!--" + comment->data() + "-->";
  const auto* doctype = js::as<DocumentType>(&node);
  if (doctype == nullptr) return "";
  std::string ids = doctype->public_id.empty() ? "" : fmt::format(R"( PUBLIC "{}")", doctype->public_id);
  if (!doctype->system_id.empty())
    ids += fmt::format(R"({} "{}")", ids.empty() ? " SYSTEM" : "", doctype->system_id);
  return fmt::format("<!DOCTYPE {}{}>", doctype->node_name(), ids);
}

// What ends the start tag of an element that has no children, and so the element.
std::string empty_element_ending(const Element& element) {
  if (!element.is_html()) return "/>";
  return is_void_element(element) ? " />" : "></" + element.qualified_name() + '>';
}

// From `first` up to, but without, its sibling `end`.
std::string serialize_xml(Node* first, const Node* end) {
  std::string xml;
  std::vector<Element*> open;
  std::vector<Prefixes> scopes{{{"xml", std::string(kXmlNamespace)}}};
  for (Node* node = first; node != end || !open.empty();) {
    if (node == nullptr) {
      xml += "</" + open.back()->qualified_name() + '>';
      node = open.back()->next_sibling();
      open.pop_back();
      scopes.pop_back();
      continue;
    }
    Element* element = node->as_element();
    Prefixes known = scopes.back();
    xml += element == nullptr ? xml_of_leaf(*node)
                              : '<' + element->qualified_name() + xml_attributes(*element, known);
    if (element != nullptr && element->content().first_child() != nullptr) {
      xml += '>';
      open.push_back(element);
      scopes.push_back(std::move(known));
      node = element->content().first_child();
    } else {
      if (element != nullptr) xml += empty_element_ending(*element);
      node = node->next_sibling();
    }
  }
  return xml;
}

}  // namespace

std::string inner_xml(Node& node) {
  return serialize_xml(node.content().first_child(), nullptr);
}

std::string outer_xml(Node& node) {
  const bool is_container = node.type() == Node::Type::document || node.type() == Node::Type::fragment;
  return is_container ? inner_xml(node) : serialize_xml(&node, node.next_sibling());
}

}  // namespace bulkhead::dom
