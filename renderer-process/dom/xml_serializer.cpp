#include "renderer-process/dom/xml_serializer.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/html_serializer.h"

namespace bulkhead::dom {
namespace {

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

std::string join_prefix(std::string_view prefix, std::string_view local_name) {
  return fmt::format("{}{}{}", prefix, prefix.empty() ? "" : ":", local_name);
}

std::string xml_of_leaf(const Node& node) {
  if (const auto* section = js::as<CDataSection>(&node))
    return fmt::format("<![CDATA[{}]]>", section->data());
  if (const auto* text = js::as<Text>(&node)) return escape_xml(text->data(), false);
  if (const auto* comment = js::as<Comment>(&node)) return fmt::format("<!--{}-->", comment->data());
  if (const auto* instruction = js::as<ProcessingInstruction>(&node)) {
    return fmt::format("<?{} {}?>", node.node_name(), instruction->data());
  }
  const auto* doctype = js::as<DocumentType>(&node);
  if (doctype == nullptr) return "";
  std::string ids = doctype->public_id.empty() ? "" : fmt::format(R"( PUBLIC "{}")", doctype->public_id);
  if (!doctype->system_id.empty())
    ids += fmt::format(R"({} "{}")", ids.empty() ? " SYSTEM" : "", doctype->system_id);
  return fmt::format("<!DOCTYPE {}{}>", doctype->node_name(), ids);
}

// Declares whatever namespaces it must for each name to be read back in its own.
class XmlWriter {
 public:
  // From `first` up to, but without, its sibling `end`.
  std::string write(Node* first, const Node* end) && {
    for (Node* node = first; node != end || !open_.empty();) {
      if (node == nullptr) {
        xml_ += "</" + open_.back().name + '>';
        node = close_element();
      } else if (Element* element = node->as_element()) {
        node = open_element(*element);
      } else {
        xml_ += xml_of_leaf(*node);
        node = node->next_sibling();
      }
    }
    return std::move(xml_);
  }

 private:
  struct Binding {
    std::string prefix;  // Empty for the default namespace.
    std::string_view uri;
  };

  struct OpenTag {
    Element* element;
    std::size_t outer_bindings;
    std::string name;
  };

  std::string_view uri_of(std::string_view prefix) const {
    const auto found = std::ranges::find(bindings_.rbegin(), bindings_.rend(), prefix, &Binding::prefix);
    return found == bindings_.rend() ? std::string_view() : found->uri;
  }

  // A prefix that already stands for `uri`, or the empty string.
  std::string bound_prefix(std::string_view uri, std::string_view preferred) const {
    if (!preferred.empty() && uri_of(preferred) == uri) return std::string(preferred);
    for (const auto& each : std::views::reverse(bindings_)) {
      if (!each.prefix.empty() && each.uri == uri && uri_of(each.prefix) == uri) return each.prefix;
    }
    return "";
  }

  // Binds `preferred` unless it is taken, and otherwise a new prefix.
  std::string declare_prefix(std::string_view uri, std::string_view preferred, std::size_t first_in_the_way,
                             std::string& declarations) {
    std::string prefix(preferred);
    while (prefix.empty() ||
           std::ranges::count(std::span(bindings_).subspan(first_in_the_way), prefix, &Binding::prefix) > 0) {
      prefix = fmt::format("ns{}", ++generated_prefixes_);
    }
    bindings_.push_back({prefix, uri});
    declarations += xml_attribute("xmlns:" + prefix, uri);
    return prefix;
  }

  std::string name_element(const Element& element, std::string& declarations) {
    const std::string_view uri = element.namespace_uri().view();
    const std::string_view own_prefix = element.prefix().view();
    if (own_prefix.empty() && uri_of("") == uri) return std::string(element.local_name().view());
    std::string prefix = uri.empty() ? "" : bound_prefix(uri, own_prefix);
    if (prefix.empty() && !own_prefix.empty()) {
      prefix = declare_prefix(uri, own_prefix, open_.back().outer_bindings, declarations);
    } else if (prefix.empty()) {
      bindings_.push_back({"", uri});
      declarations += xml_attribute("xmlns", uri);
    }
    return join_prefix(prefix, element.local_name().view());
  }

  // These two give the node to write next.
  Node* open_element(Element& element) {
    OpenTag& tag = open_.emplace_back(OpenTag{&element, bindings_.size()});
    for (const Attribute& attribute : element.attributes()) {
      if (attribute.namespace_uri != kXmlnsNamespace && attribute.name != "xmlns"_name) continue;
      bindings_.push_back(
          {std::string(attribute.prefix().empty() ? "" : attribute.local_name()), attribute.value.view()});
    }
    std::string declarations;
    tag.name = name_element(element, declarations);
    xml_ += '<' + tag.name + declarations;
    for (const Attribute& attribute : element.attributes()) {
      if (attribute.name != "xmlns"_name || !declarations.starts_with(" xmlns=")) write_attribute(attribute);
    }
    if (Node* child = element.content().first_child()) {
      xml_ += '>';
      return child;
    }
    xml_ += !element.is_html() ? "/>" : is_void_element(element) ? " />" : "></" + tag.name + '>';
    return close_element();
  }

  Node* close_element() {
    Node* next = open_.back().element->next_sibling();
    bindings_.resize(open_.back().outer_bindings);
    open_.pop_back();
    return next;
  }

  // An attribute has a namespace only through a prefix.
  void write_attribute(const Attribute& attribute) {
    std::string prefix(attribute.prefix());
    if (const std::string_view uri = attribute.namespace_uri.view();
        !uri.empty() && attribute.namespace_uri != kXmlnsNamespace) {
      prefix = bound_prefix(uri, attribute.prefix());
      if (prefix.empty()) prefix = declare_prefix(uri, attribute.prefix(), 0, xml_);
    }
    xml_ += xml_attribute(join_prefix(prefix, attribute.local_name()), attribute.value.view());
  }

  std::string xml_;
  std::vector<OpenTag> open_;
  std::vector<Binding> bindings_{{"xml", kXmlNamespace.view()}};  // The innermost come last.
  int generated_prefixes_ = 0;
};

}  // namespace

std::string xml_attribute(std::string_view name, std::string_view value) {
  return fmt::format(R"( {}="{}")", name, escape_xml(value, true));
}

std::string inner_xml(Node& node) {
  return XmlWriter().write(node.content().first_child(), nullptr);
}

std::string outer_xml(Node& node) {
  const bool is_container = node.type() == Node::Type::document || node.type() == Node::Type::fragment;
  return is_container ? inner_xml(node) : XmlWriter().write(&node, node.next_sibling());
}

}  // namespace bulkhead::dom
