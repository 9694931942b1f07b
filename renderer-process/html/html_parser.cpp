#include "renderer-process/html/html_parser.h"

#include <utility>

#include "renderer-process/dom/tree_mutation.h"

namespace bulkhead::html {

HtmlParser::Progress HtmlParser::parse(std::size_t& budget) {
  if (is_finished_) return {Stop::finished};
  if (std::exchange(is_busy_, true)) return {Stop::needs_input};
  const Stop stop = process_tokens(budget);
  is_busy_ = false;
  is_finished_ = stop == Stop::finished;
  if (!builder_.is_in_raw_text()) flush_text();
  return {stop, builder_.take_finished_script()};
}

HtmlParser::Stop HtmlParser::process_tokens(std::size_t& budget) {
  while (budget > 0) {
    Token* token = is_aborted_ ? nullptr : tokenizer_.next_token();
    if (token == nullptr) return Stop::needs_input;
    --budget;
    builder_.process(*token);
    if (builder_.has_finished_script()) return Stop::at_script;
    if (token->type == Token::Type::end_of_file) return Stop::finished;
  }
  return Stop::out_of_budget;
}

void HtmlParser::start_plain_text() {
  builder_.start_plain_text();
}

void HtmlParser::flush_text() {
  if (is_aborted_ || std::exchange(is_busy_, true)) return;
  builder_.flush_text();
  is_busy_ = false;
}

void parse_document(dom::Document& document, std::string_view source) {
  HtmlParser(document, ScriptingMode::disabled).parse_all(source);
}

void parse_document_with_shadow_roots(dom::Document& document, std::string_view source) {
  HtmlParser parser(document, ScriptingMode::disabled);
  parser.allow_shadow_roots();
  parser.parse_all(source);
}

js::Root<dom::DocumentFragment> parse_fragment_with_shadow_roots(dom::Element& context,
                                                                 std::string_view source) {
  js::Root<dom::DocumentFragment> fragment = js::make<dom::DocumentFragment>(context.content().document());
  HtmlParser parser(*fragment, context,
                    context.document().window() != nullptr ? ScriptingMode::inert : ScriptingMode::disabled);
  parser.allow_shadow_roots();
  parser.parse_all(source);
  return fragment;
}

void build_empty_document(dom::Document& document) {
  parse_document(document, "");
  dom::parser_insert(document, *js::make<dom::DocumentType>(document, "html"), document.first_child());
  document.is_in_quirks_mode = false;
}

js::Root<dom::DocumentFragment> parse_fragment(dom::Element& context, std::string_view source,
                                               ScriptingMode scripting) {
  js::Root<dom::DocumentFragment> fragment = js::make<dom::DocumentFragment>(context.content().document());
  const bool can_run_scripts = context.document().window() != nullptr;
  HtmlParser(*fragment, context, can_run_scripts ? scripting : ScriptingMode::disabled).parse_all(source);
  return fragment;
}

}  // namespace bulkhead::html
