// HTML source, parsed by Gumbo and flattened into a list in tree order. Any thread.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

// As in Chromium, what is nested deeper becomes a sibling.
inline constexpr std::size_t kDeepestParsedNode = 512;

struct ParsedNode {
  Node::Type type;
  std::size_t depth;  // Zero for a child of the document or the fragment.
  std::string text;   // The name of an element or a doctype; otherwise the data.
  const Namespace* space = nullptr;
  std::vector<Attribute> attributes;  // For a doctype, its public and system ids.
  SourcePosition position;
  std::size_t begin = 0;  // Offsets into the source. An element's `end` is that of its start tag,
  std::size_t end = 0;    // except for a script, which is of no use before its end tag.
};

struct ParsedHtml {
  std::vector<ParsedNode> nodes;
  bool is_in_quirks_mode = false;
};

// `source` is valid UTF-8. With a `context`, it is parsed as that element's contents.
ParsedHtml parse_html(std::string_view source, const Element* context = nullptr);

}  // namespace bulkhead::dom
