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

  // For a document that has been parsed already, as XML is.
  HtmlParser(Document& document, std::vector<ParsedNode> nodes) : root_(document), nodes_(std::move(nodes)) {}

  // For document.open(): the source is to come, through append_source().
  explicit HtmlParser(Document& document) : root_(document), is_written_(true) {}

  void attach_all();

  // Attaches nodes up to and including the next script, but none that ends after `stop`.
  Script attach_until_script(std::optional<InsertionPoint> stop = {});

  void insert_source(InsertionPoint at, std::string_view text);
  void append_source(std::string_view text);

 private:
  Node& attach_next();
  void open_node(std::size_t depth, const js::Root<Node>& node);
  js::Root<Node> create(const ParsedNode& parsed, Document& document) const;

  js::Root<Node> root_;
  std::string source_;
  std::vector<ParsedNode> nodes_;
  std::size_t next_ = 0;
  std::size_t last_script_ = 0;             // In `nodes_`.
  std::vector<js::Root<Node>> open_nodes_;  // The last node attached at each depth.

  // More source can change what earlier source meant, so a written document's nodes may be taken back.
  bool is_written_ = false;
  std::vector<js::Root<Node>> attached_;  // By their places in `nodes_`.
  std::size_t end_of_started_scripts_ = 0;
};

// For innerHTML and its relatives. Scripts in the result never run.
js::Root<DocumentFragment> parse_fragment(Element& context, std::string source);

}  // namespace bulkhead::dom
