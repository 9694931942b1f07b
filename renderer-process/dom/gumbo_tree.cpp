#include "renderer-process/dom/gumbo_tree.h"

#include <gumbo.h>

#include <algorithm>
#include <cstring>
#include <memory_resource>
#include <span>

#include "common/text.h"

namespace bulkhead::dom {
namespace {

std::string_view view_of_piece(const GumboStringPiece& piece) {
  return {piece.data, piece.length};
}

template <typename T>
std::span<T*> items_of(const GumboVector& vector) {
  return {reinterpret_cast<T**>(vector.data), vector.length};
}

std::string element_name(const GumboElement& element) {
  GumboStringPiece written = element.original_tag;
  if (written.length >= 2 &&
      (element.tag == GUMBO_TAG_UNKNOWN || element.tag_namespace == GUMBO_NAMESPACE_SVG)) {
    gumbo_tag_from_original_text(&written);
    const char* svg_name =
        element.tag_namespace == GUMBO_NAMESPACE_SVG ? gumbo_normalize_svg_tagname(&written) : nullptr;
    return svg_name != nullptr ? svg_name : to_ascii_lower(view_of_piece(written));
  }
  return gumbo_normalized_tagname(element.tag);
}

// https://html.spec.whatwg.org/multipage/parsing.html#adjust-foreign-attributes
Attribute convert_attribute(const GumboAttribute& attribute) {
  if (attribute.attr_namespace == GUMBO_ATTR_NAMESPACE_NONE) return {attribute.name, attribute.value};
  constexpr std::string_view kUris[] = {"", kXlinkNamespace, kXmlNamespace, kXmlnsNamespace};
  const std::string name = to_ascii_lower(view_of_piece(attribute.original_name));
  const std::size_t colon = name.find(':');
  const std::string prefix = colon == std::string::npos ? "" : name.substr(0, colon);
  return {name, attribute.value, &Namespace::of(kUris[attribute.attr_namespace], prefix)};
}

ParsedNode flatten_element(const GumboElement& element, std::size_t depth) {
  constexpr std::string_view kUris[] = {kHtmlNamespace, kSvgNamespace, kMathMlNamespace};
  ParsedNode node{Node::Type::element, depth, element_name(element),
                  &Namespace::of(kUris[element.tag_namespace])};
  for (const GumboAttribute* attribute : items_of<GumboAttribute>(element.attributes)) {
    node.attributes.push_back(convert_attribute(*attribute));
  }
  node.position = {element.start_pos.line, element.start_pos.column};
  node.begin = element.start_pos.offset;
  node.end = node.begin + std::max<std::size_t>(element.original_tag.length, 1);
  if (element.tag == GUMBO_TAG_SCRIPT) {
    node.end = element.end_pos.offset + std::max<std::size_t>(element.original_end_tag.length, 1);
    if (element.children.length > 0) {
      const GumboSourcePosition& code = items_of<GumboNode>(element.children)[0]->v.text.start_pos;
      node.position = {code.line, code.column};
    }
  }
  return node;
}

ParsedNode flatten_text(const GumboNode& text, std::size_t depth) {
  const std::size_t begin = text.v.text.start_pos.offset;
  return {.type = text.type == GUMBO_NODE_COMMENT ? Node::Type::comment : Node::Type::text,
          .depth = depth,
          .text = text.v.text.text,
          .begin = begin,
          .end = begin + text.v.text.original_text.length};
}

// Gumbo parses as if scripts were off. They are on, so what is inside <noscript> is text.
ParsedNode noscript_text(const GumboElement& noscript, std::string_view source, std::size_t depth) {
  const std::size_t begin = std::min(noscript.start_pos.offset + noscript.original_tag.length, source.size());
  const std::size_t end = std::max<std::size_t>(noscript.end_pos.offset, begin);
  return {.type = Node::Type::text,
          .depth = depth,
          .text = std::string(source.substr(begin, end - begin)),
          .begin = begin,
          .end = end};
}

void flatten(const GumboVector& top_level, std::size_t deepest, std::string_view source,
             std::vector<ParsedNode>& nodes) {
  std::vector<std::span<GumboNode*>> unvisited{items_of<GumboNode>(top_level)};
  while (!unvisited.empty()) {
    if (unvisited.back().empty()) {
      unvisited.pop_back();
      continue;
    }
    const GumboNode& node = *unvisited.back().front();
    unvisited.back() = unvisited.back().subspan(1);
    const std::size_t depth = std::min(unvisited.size() - 1, deepest);

    if (node.type != GUMBO_NODE_ELEMENT && node.type != GUMBO_NODE_TEMPLATE) {
      nodes.push_back(flatten_text(node, depth));
      continue;
    }
    const GumboElement& element = node.v.element;
    nodes.push_back(flatten_element(element, depth));
    if (element.tag != GUMBO_TAG_NOSCRIPT) {
      unvisited.push_back(items_of<GumboNode>(element.children));
    } else if (element.children.length > 0) {
      nodes.push_back(noscript_text(element, source, depth + 1));
    }
  }
}

// Gumbo does not say where it was. Only comments and white space can come before it.
void insert_doctype(const GumboDocument& document, std::string_view source, std::vector<ParsedNode>& nodes) {
  auto next = nodes.begin();
  for (std::size_t end = 0; next != nodes.end() && next->type == Node::Type::comment; end = (next++)->end) {
    if (end > next->begin || !trim(source.substr(end, next->begin - end)).empty()) break;
  }
  nodes.insert(next, {.type = Node::Type::doctype,
                      .depth = 0,
                      .text = document.name,
                      .attributes = {Attribute("", document.public_identifier),
                                     Attribute("", document.system_identifier)}});
}

}  // namespace

ParsedHtml parse_html(std::string_view source, const Element* context) {
  // Gumbo frees its tree by recursion, which a deep one would overflow. An arena needs no freeing.
  std::pmr::monotonic_buffer_resource arena;
  GumboOptions options = kGumboDefaultOptions;
  options.userdata = &arena;
  options.allocator = [](void* memory, std::size_t size) noexcept {
    void* block = static_cast<std::pmr::memory_resource*>(memory)->allocate(std::max<std::size_t>(size, 1),
                                                                            alignof(void*));
    // For a fragment, Gumbo reads the document's quirks mode without having set it.
    return std::memset(block, 0, size);
  };
  options.deallocator = [](void* /*memory*/, void* /*block*/) {};
  options.max_errors = 0;
  options.tab_stop = 1;
  if (context != nullptr) {
    options.fragment_context = gumbo_tag_enum(context->name().c_str());
    if (context->namespace_uri() == kSvgNamespace) options.fragment_namespace = GUMBO_NAMESPACE_SVG;
  }
  const GumboOutput& output =
      *gumbo_parse_with_options(&options, source.empty() ? "" : source.data(), source.size());

  ParsedHtml parsed;
  const GumboDocument& document = output.document->v.document;
  parsed.is_in_quirks_mode = document.doc_type_quirks_mode == GUMBO_DOCTYPE_QUIRKS;
  if (context == nullptr) {
    flatten(document.children, kDeepestParsedNode, source, parsed.nodes);
  } else {
    flatten(output.root->v.element.children, kDeepestParsedNode - 1, source, parsed.nodes);
  }
  if (context == nullptr && document.has_doctype) insert_doctype(document, source, parsed.nodes);
  return parsed;
}

}  // namespace bulkhead::dom
