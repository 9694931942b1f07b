// The input is a page. Its tree must not depend on how its bytes arrive. It is also parsed as a fragment.
#include <array>

#include "common/check.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_serializer.h"
#include "renderer-process/html/document_decoder.h"
#include "renderer-process/html/html_parser.h"
#include "renderer-process/html/preload_scanner.h"
#include "renderer-process/js/runtime.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/support/realm/test_realm.h"

namespace bulkhead {
namespace {

std::string parse_in_pieces(std::string_view source, std::size_t piece_size) {
  const js::Root<dom::Document> document = js::make<dom::Document>();
  html::HtmlParser parser(*document, html::ScriptingMode::inert);
  for (std::size_t offset = 0; offset < source.size(); offset += piece_size) {
    std::size_t budget = SIZE_MAX;
    parser.append(source.substr(offset, piece_size));
    parser.parse(budget);
  }
  parser.parse_all("");
  return dom::inner_html(*document);
}

}  // namespace

void fuzz(std::string_view input) {
  static const js::TestRealm* const realm = new js::TestRealm;
  BULKHEAD_CHECK(realm->reported_exceptions().empty());
  js::Runtime::current().collect_garbage_if_due();  // No event loop does it here.

  const std::string source =
      html::DocumentDecoder(html::DocumentDecoder::Syntax::html, std::nullopt, "UTF-8").decode(input, true);
  BULKHEAD_CHECK(parse_in_pieces(source, source.size()) == parse_in_pieces(source, 1 + source.size() % 7));
  html::PreloadScanner(*Url::parse("http://a.test/"), false).scan(source);

  constexpr std::array kContexts{"div",      "html",   "table",    "tr",       "td",
                                 "colgroup", "select", "template", "frameset", "title"};
  const js::Root<dom::Document> document = js::make<dom::Document>();
  const dom::Name context(kContexts.at(input.size() % kContexts.size()));
  html::parse_fragment(*dom::create_element(*document, context), source);
  html::parse_fragment(*dom::create_element(*document, context, dom::kSvgNamespace), source);
}

}  // namespace bulkhead
