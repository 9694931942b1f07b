// Joins the input stream, the tokenizer and the tree builder:
// https://html.spec.whatwg.org/multipage/parsing.html#overview-of-the-parsing-model
#pragma once

#include <string_view>

#include "renderer-process/dom/document.h"
#include "renderer-process/html/document_parser.h"
#include "renderer-process/html/tokenizer/input_stream.h"
#include "renderer-process/html/tokenizer/tokenizer.h"
#include "renderer-process/html/tree/tree_builder.h"

namespace bulkhead::html {

class HtmlParser final : public DocumentParser {
 public:
  HtmlParser(dom::Document& document, ScriptingMode scripting) : builder_(document, tokenizer_, scripting) {}
  HtmlParser(dom::DocumentFragment& fragment, dom::Element& context, ScriptingMode scripting)
      : builder_(fragment, context, tokenizer_, scripting) {}

  void append(std::string_view source) override { input_.append(source); }
  void close() override { input_.close(); }
  Progress parse(std::size_t& budget) override;
  void abort() override { is_aborted_ = true; }

  // Call it first, to have all the source shown as it is.
  // https://html.spec.whatwg.org/multipage/document-lifecycle.html#read-text
  void start_plain_text();

  void allow_shadow_roots() { builder_.allow_shadow_roots(); }

  // For document.write(), which adds to it at an insertion point.
  InputStream& input() { return input_; }

  // Puts in the tree the text of an unfinished <style>, <script> or the like, which parse() holds back.
  void flush_text();

 private:
  Stop process_tokens(std::size_t& budget);

  InputStream input_;
  Tokenizer tokenizer_{input_};
  TreeBuilder builder_;
  bool is_busy_ = false;
  bool is_finished_ = false;
  bool is_aborted_ = false;
};

// Fills a document that runs no scripts.
void parse_document(dom::Document& document, std::string_view source);

// As parse_document() and parse_fragment(), but with declarative shadow roots.
void parse_document_with_shadow_roots(dom::Document& document, std::string_view source);
js::Root<dom::DocumentFragment> parse_fragment_with_shadow_roots(dom::Element& context,
                                                                 std::string_view source);

// Gives an empty document a doctype, a root element, a head and a body.
void build_empty_document(dom::Document& document);

// `source` as the content of `context`. `scripting` is `inert` or `fragment`.
js::Root<dom::DocumentFragment> parse_fragment(dom::Element& context, std::string_view source,
                                               ScriptingMode scripting = ScriptingMode::inert);

}  // namespace bulkhead::html
