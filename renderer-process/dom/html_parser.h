// Builds a tree from HTML, stopping at each script: https://html.spec.whatwg.org/multipage/parsing.html
//
// Gumbo is not incremental, so the whole source is parsed first and its nodes are then attached one by one. A
// script thus sees only what comes before it. document.write changes the source and parses it all again.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/gumbo_tree.h"
#include "renderer-process/dom/html_elements.h"

namespace bulkhead::dom {

// It holds roots, so its owner must drop it when the document is done with it.
class HtmlParser {
 public:
  // A place in the source, counted from the end, so that it stays put when text is inserted before it.
  using InsertionPoint = std::size_t;

  struct Script {
    js::Root<ScriptElement> element;  // Null if there was none before the stopping point.
    InsertionPoint after = 0;
  };

  // `root` is a document; or with a `context`, the fragment that receives that element's contents.
  HtmlParser(Node& root, std::string source, const Element* context = nullptr);

  // Attaches nodes up to and including the next script, but none that ends after `stop`.
  Script attach_until_script(std::optional<InsertionPoint> stop = {});

  void insert_source(InsertionPoint at, std::string_view text);

 private:
  Node& attach_next();
  js::Root<Node> create(const ParsedNode& parsed, Document& document) const;

  js::Root<Node> root_;
  std::string source_;
  std::vector<ParsedNode> nodes_;
  std::size_t next_ = 0;
  std::size_t last_script_ = 0;             // In `nodes_`.
  std::vector<js::Root<Node>> open_nodes_;  // The last node attached at each depth.
};

// For innerHTML and its relatives. Scripts in the result never run.
js::Root<DocumentFragment> parse_fragment(Element& context, std::string source);

}  // namespace bulkhead::dom
