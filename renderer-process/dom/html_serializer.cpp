#include "renderer-process/dom/html_serializer.h"

#include <algorithm>
#include <array>
#include <vector>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/shadow_root.h"

namespace bulkhead::dom {
namespace {

constexpr std::array kVoidTags{"area"_name,   "base"_name,   "basefont"_name, "bgsound"_name, "br"_name,
                               "col"_name,    "embed"_name,  "frame"_name,    "hr"_name,      "img"_name,
                               "input"_name,  "keygen"_name, "link"_name,     "meta"_name,    "param"_name,
                               "source"_name, "track"_name,  "wbr"_name};
constexpr std::array kRawTextTags{"iframe"_name, "noembed"_name, "noframes"_name, "plaintext"_name,
                                  "script"_name, "style"_name,   "xmp"_name};

bool has_tag_among(const Element& element, std::span<const Name> tags) {
  return element.is_html() && std::ranges::find(tags, element.local_name()) != tags.end();
}

bool holds_raw_text(const Element& element) {
  if (element.is_html("noscript"_name)) return element.document().window() != nullptr;
  return has_tag_among(element, kRawTextTags);
}

// https://html.spec.whatwg.org/multipage/parsing.html#escapingString
void append_escaped(std::string& html, std::string_view text, bool is_attribute) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  std::size_t copied = 0;
  const auto replace = [&](std::size_t at, std::size_t size, std::string_view reference) {
    html.append(text, copied, at - copied).append(reference);
    copied = at + size;
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '&') replace(i, 1, "&amp;");
    if (c == '<') replace(i, 1, "&lt;");
    if (c == '>') replace(i, 1, "&gt;");
    if (c == '"' && is_attribute) replace(i, 1, "&quot;");
    if (c == kNoBreakSpace[0] && text.substr(i).starts_with(kNoBreakSpace))
      replace(i, kNoBreakSpace.size(), "&nbsp;");
  }
  html.append(text, copied);
}

void append_tag_name(std::string& html, const Element& element) {
  const bool is_known_namespace = element.is_html() || element.is_svg() || element.is_mathml();
  if (!is_known_namespace && !element.prefix().empty()) html.append(element.prefix().view()) += ':';
  html += element.local_name().view();
}

// The parser knows these namespaces only by their usual prefixes.
void append_attribute_name(std::string& html, const Attribute& attribute) {
  if (attribute.namespace_uri == kXlinkNamespace) {
    html.append("xlink:").append(attribute.local_name());
  } else if (attribute.namespace_uri == kXmlNamespace) {
    html.append("xml:").append(attribute.local_name());
  } else {
    html += attribute.name.view();
  }
}

// All of a node that comes before its children.
void append_start(std::string& html, Node& node) {
  if (const Element* element = node.as_element()) {
    append_tag_name(html += '<', *element);
    if (const Name& is = is_value_of(*element); !is.empty() && !element->has_attribute("is"_name)) {
      append_escaped(html += " is=\"", is, true);
      html += '"';
    }
    for (const Attribute& attribute : element->attributes()) {
      append_attribute_name(html += ' ', attribute);
      append_escaped(html += "=\"", attribute.value.view(), true);
      html += '"';
    }
    html += '>';
  } else if (const Text* text = js::as<Text>(&node)) {
    if (node.parent_element() != nullptr && holds_raw_text(*node.parent_element())) {
      html += text->data();
    } else {
      append_escaped(html, text->data(), false);
    }
  } else if (const Comment* comment = js::as<Comment>(&node)) {
    html.append("<!--").append(comment->data()).append("-->");
  } else if (const auto* instruction = js::as<ProcessingInstruction>(&node)) {
    html.append("<?").append(instruction->target()).append(" ").append(instruction->data()).append("?>");
  } else if (node.type() == Node::Type::doctype) {
    html += "<!DOCTYPE " + node.node_name() + '>';
  }
}

void append_template_start(std::string& html, const ShadowRootOptions& options) {
  html.append("<template shadowrootmode=").append(options.is_closed ? "\"closed\"" : "\"open\"");
  if (options.delegates_focus) html += " shadowrootdelegatesfocus=\"\"";
  if (options.is_serializable) html += " shadowrootserializable=\"\"";
  if (options.is_clonable) html += " shadowrootclonable=\"\"";
  html += '>';
}

// The first node to write inside `parent`.
Node* first_inside(Node& parent, const ShadowRootFilter& includes) {
  ShadowRoot* shadow = includes && parent.is_shadow_host() ? parent.as_element()->shadow_root() : nullptr;
  return shadow != nullptr && includes(*shadow) ? shadow : parent.content().first_child();
}

// From `first` up to, but without, its sibling `end`. A shadow root counts as its host's first child.
std::string serialize(Node* first, const Node* end, const ShadowRootFilter& includes) {
  std::string html;
  std::vector<Node*> open;
  for (Node* node = first; node != end || !open.empty();) {
    if (node == nullptr) {
      if (const Element* element = open.back()->as_element()) {
        append_tag_name(html += "</", *element);
        html += '>';
        node = element->next_sibling();
      } else {
        html += "</template>";
        node = parent_or_host(*open.back())->first_child();
      }
      open.pop_back();
      continue;
    }
    if (node->is_shadow_root()) append_template_start(html, static_cast<ShadowRoot*>(node)->options);
    append_start(html, *node);
    if (node->as_element() != nullptr ? !is_void_element(*node->as_element()) : node->is_shadow_root()) {
      open.push_back(node);
      node = first_inside(*node, includes);
    } else {
      node = node->next_sibling();
    }
  }
  return html;
}

}  // namespace

bool is_void_element(const Element& element) {
  return has_tag_among(element, kVoidTags);
}

std::string inner_html(Node& node, const ShadowRootFilter& includes) {
  const bool is_void = node.as_element() != nullptr && is_void_element(*node.as_element());
  return is_void ? "" : serialize(first_inside(node, includes), nullptr, includes);
}

std::string outer_html(Node& node) {
  return serialize(&node, node.next_sibling(), {});
}

}  // namespace bulkhead::dom
