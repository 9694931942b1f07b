#include "renderer-process/dom/html_serializer.h"

#include <algorithm>
#include <array>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/element.h"

namespace bulkhead::dom {
namespace {

constexpr auto kVoidTags = std::to_array<std::string_view>(
    {"area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input", "keygen",
     "link", "meta", "param", "source", "track", "wbr"});
constexpr auto kRawTextTags = std::to_array<std::string_view>(
    {"iframe", "noembed", "noframes", "noscript", "plaintext", "script", "style", "xmp"});

bool is_one_of(const Element* element, const auto& tags) {
  return element != nullptr && element->is_html() && std::ranges::find(tags, element->name()) != tags.end();
}

void append_escaped(std::string& html, std::string_view text, bool is_attribute) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '&') {
      html += "&amp;";
    } else if (text[i] == '<') {
      html += "&lt;";
    } else if (text[i] == '>') {
      html += "&gt;";
    } else if (text[i] == '"' && is_attribute) {
      html += "&quot;";
    } else if (text.substr(i).starts_with(kNoBreakSpace)) {
      html += "&nbsp;";
      i += kNoBreakSpace.size() - 1;
    } else {
      html += text[i];
    }
  }
}

// The parser knows these namespaces only by their usual prefixes.
std::string serialized_name(const Attribute& attribute) {
  if (attribute.space->uri == kXlinkNamespace) return "xlink:" + std::string(attribute.local_name());
  if (attribute.space->uri == kXmlNamespace) return "xml:" + std::string(attribute.local_name());
  return attribute.name;
}

// All of a node that comes before its children.
void append_start(std::string& html, Node& node) {
  if (const Element* element = node.as_element()) {
    html += '<' + element->qualified_name();
    for (const Attribute& attribute : element->attributes()) {
      html += ' ' + serialized_name(attribute) + "=\"";
      append_escaped(html, attribute.value, true);
      html += '"';
    }
    html += '>';
  } else if (const Text* text = js::as<Text>(&node)) {
    if (is_one_of(node.parent_element(), kRawTextTags)) {
      html += text->data();
    } else {
      append_escaped(html, text->data(), false);
    }
  } else if (const Comment* comment = js::as<Comment>(&node)) {
    html += "<!--" + comment->data() + "-->";
  } else if (node.type() == Node::Type::doctype) {
    html += "<!DOCTYPE " + node.node_name() + '>';
  }
}

// From `first` up to, but without, its sibling `end`.
std::string serialize(Node* first, const Node* end) {
  std::string html;
  std::vector<Element*> open;
  for (Node* node = first; node != end || !open.empty();) {
    if (node == nullptr) {
      html += "</" + open.back()->qualified_name() + '>';
      node = open.back()->next_sibling();
      open.pop_back();
      continue;
    }
    append_start(html, *node);
    Element* element = node->as_element();
    if (element != nullptr && !is_one_of(element, kVoidTags)) {
      open.push_back(element);
      node = element->content().first_child();
    } else {
      node = node->next_sibling();
    }
  }
  return html;
}

}  // namespace

bool is_void_element(const Element& element) {
  return is_one_of(&element, kVoidTags);
}

std::string inner_html(Node& node) {
  return is_one_of(node.as_element(), kVoidTags) ? "" : serialize(node.content().first_child(), nullptr);
}

std::string outer_html(Node& node) {
  return serialize(&node, node.next_sibling());
}

}  // namespace bulkhead::dom
