// Builds a tree from XML: https://html.spec.whatwg.org/multipage/xhtml.html#parsing-xhtml-documents
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/html/document_parser.h"
#include "renderer-process/html/tree/parsed_nodes.h"
#include "renderer-process/xml/xml_reader.h"

namespace bulkhead::xml {

class XmlParser final : public html::DocumentParser {
 public:
  // `root` is a document, or a fragment that gets the children of the source's root element.
  XmlParser(dom::Node& root, html::ScriptingMode scripting) : root_(root), scripting_(scripting) {}

  void append(std::string_view source) override { source_ += source; }
  void close() override { is_closed_ = true; }
  Progress parse(std::size_t& budget) override;
  void abort() override { is_aborted_ = true; }

  // Why the source is not well-formed. Parsing has finished there.
  const std::optional<Error>& error() const { return error_; }

 private:
  Progress process_events(std::size_t& budget);
  bool read_more();
  js::Root<dom::ScriptElement> process(XmlEvent event);
  void open_element(const XmlEvent& event);
  dom::Node& current_parent() const;
  void insert(dom::Node& node);

  js::Root<dom::Node> root_;
  const html::ScriptingMode scripting_;
  XmlReader reader_;
  std::string source_;
  std::size_t source_offset_ = 0;
  std::vector<js::Root<dom::Node>> open_;
  html::TextInserter text_inserter_;
  std::optional<Error> error_;
  bool is_closed_ = false;
  bool has_read_all_ = false;
  bool is_busy_ = false;
  bool is_aborted_ = false;
};

// Fills a document that runs no scripts. After an error it holds what came before.
Status parse_document(dom::Document& document, std::string_view source);

// `source` as the content of `context`. `scripting` is `inert` or `fragment`.
// https://html.spec.whatwg.org/multipage/xhtml.html#parsing-xhtml-fragments
Result<js::Root<dom::DocumentFragment>> parse_fragment(dom::Element& context, std::string_view source,
                                                       html::ScriptingMode scripting);

// The <parsererror> element that stands for `error`.
js::Root<dom::Element> make_error_report(dom::Document& document, const Error& error);

}  // namespace bulkhead::xml
