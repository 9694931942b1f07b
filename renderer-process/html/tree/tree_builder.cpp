#include "renderer-process/html/tree/tree_builder.h"

#include <utility>

#include "common/text.h"
#include "renderer-process/html/tree/foreign_names.h"

namespace bulkhead::html {

TreeBuilder::TreeBuilder(dom::Document& document, Tokenizer& tokenizer, ScriptingMode scripting)
    : tokenizer_(tokenizer), site_(document, open_, tokenizer.input(), scripting) {
  if (document.window() != nullptr) allow_shadow_roots();
}

TreeBuilder::TreeBuilder(dom::DocumentFragment& fragment, dom::Element& context, Tokenizer& tokenizer,
                         ScriptingMode scripting)
    : tokenizer_(tokenizer),
      site_(fragment, open_, tokenizer.input(), scripting),
      context_(traits_of(context)),
      is_in_quirks_mode_(context.document().is_in_quirks_mode) {
  if (context.is_html())
    tokenizer_.switch_to(text_mode_of(context.local_name().view(), site_.is_scripting_enabled()));
  tokenizer_.set_allows_cdata(!context.is_html());
  site_.open_root({});
  site_.form = context.closest_html("form"_name);
  if (is_fragment_of(Tag::template_)) template_modes_.push_back(Mode::in_template);
  reset_insertion_mode();
}

void TreeBuilder::process(Token& token) {
  token_ = &token;
  tag_ = is(Type::start_tag) || is(Type::end_tag) ? tag_named(token.name) : Tag::other;
  text_ = is(Type::characters) ? token.data : std::string_view();
  if (std::exchange(skips_next_newline_, false) && text_.starts_with('\n')) text_.remove_prefix(1);

  while (!is_used_up() && dispatch() == Next::reprocess) {
  }
  if (is(Type::end_of_file)) site_.finish();
  tokenizer_.set_allows_cdata(open_.size() > 0 && adjusted_current_node().vocabulary != Vocabulary::html);
}

void TreeBuilder::start_plain_text() {
  mode_ = Mode::before_html;
  Token pre{.type = Type::start_tag, .name = "pre"};
  process(pre);
  token_ = nullptr;
  skips_next_newline_ = false;
  tokenizer_.switch_to(TextMode::plain_text);
}

TreeBuilder::Next TreeBuilder::dispatch() {
  return follows_foreign_rules() ? in_foreign_content() : process_in(mode_);
}

TreeBuilder::Next TreeBuilder::process_in(Mode mode) {
  switch (mode) {
    case Mode::initial:
      return initial();
    case Mode::before_html:
      return before_html();
    case Mode::before_head:
      return before_head();
    case Mode::in_head:
      return in_head();
    case Mode::in_head_noscript:
      return in_head_noscript();
    case Mode::after_head:
      return after_head();
    case Mode::in_body:
      return in_body();
    case Mode::text:
      return in_text();
    case Mode::in_table:
      return in_table();
    case Mode::in_table_text:
      return in_table_text();
    case Mode::in_caption:
      return in_caption();
    case Mode::in_column_group:
      return in_column_group();
    case Mode::in_table_body:
      return in_table_body();
    case Mode::in_row:
      return in_row();
    case Mode::in_cell:
      return in_cell();
    case Mode::in_template:
      return in_template();
    case Mode::after_body:
      return after_body();
    case Mode::in_frameset:
      return in_frameset();
    case Mode::after_frameset:
      return after_frameset();
    case Mode::after_after_body:
      return after_after_body();
    case Mode::after_after_frameset:
      return after_after_frameset();
  }
  return Next::done;
}

TreeBuilder::Next TreeBuilder::reprocess_in(Mode mode) {
  mode_ = mode;
  return Next::reprocess;
}

TreeBuilder::Next TreeBuilder::switch_to(Mode mode) {
  mode_ = mode;
  return Next::done;
}

bool TreeBuilder::is_hidden_input() const {
  const std::string* type = is_start(Tag::input) ? token_->attribute("type") : nullptr;
  return type != nullptr && equals_ignoring_case(*type, "hidden");
}

std::string_view TreeBuilder::take_leading_whitespace() {
  const std::string_view whitespace = text_.substr(0, text_.find_first_not_of(kAsciiWhitespace));
  text_.remove_prefix(whitespace.size());
  return whitespace;
}

// For the modes that ignore all other characters.
std::string TreeBuilder::take_all_whitespace() {
  std::string whitespace(std::exchange(text_, {}));
  std::erase_if(whitespace, [](char c) { return !is_ascii_whitespace(c); });
  return whitespace;
}

TreeBuilder::Next TreeBuilder::insert_comment(dom::Node* parent) {
  site_.insert_comment(*token_, parent);
  return Next::done;
}

OpenElement& TreeBuilder::insert_element() {
  return site_.insert_html_element(tag_, token_->name, token_->attributes);
}

OpenElement& TreeBuilder::insert_implied(Tag tag) {
  return site_.insert_html_element(tag, std::string(name_of(tag)), {});
}

TreeBuilder::Next TreeBuilder::insert_void_element() {
  insert_element();
  open_.pop();
  return Next::done;
}

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-elements-that-contain-only-text
TreeBuilder::Next TreeBuilder::start_text_element() {
  insert_element();
  tokenizer_.switch_to(text_mode_of(token_->name, site_.is_scripting_enabled()));
  original_mode_ = mode_;
  return switch_to(Mode::text);
}

// https://html.spec.whatwg.org/multipage/parsing.html#generate-implied-end-tags
// Where the standard goes on to pop the same elements anyway, the rules here leave this step out.
void TreeBuilder::generate_implied_end_tags(Tag exception) {
  while ((open_.current().sets & kImpliedEnd) != 0 && !current_is(exception)) {
    open_.pop();
  }
}

// https://html.spec.whatwg.org/multipage/parsing.html#reset-the-insertion-mode-appropriately
void TreeBuilder::reset_insertion_mode() {
  using enum Tag;
  const OpenElement* node = open_.last(
      {td, th, tr, tbody, thead, tfoot, caption, colgroup, table, template_, head, body, frameset});
  const bool is_context = node == nullptr && context_;
  mode_ = [&] {
    switch (node != nullptr ? node->tag : is_context ? context_->tag : html) {
      case td:
      case th:
        return is_context ? Mode::in_body : Mode::in_cell;
      case tr:
        return Mode::in_row;
      case tbody:
      case thead:
      case tfoot:
        return Mode::in_table_body;
      case caption:
        return Mode::in_caption;
      case colgroup:
        return Mode::in_column_group;
      case table:
        return Mode::in_table;
      case template_:
        return template_modes_.back();
      case head:
        return is_context ? Mode::in_body : Mode::in_head;
      case frameset:
        return Mode::in_frameset;
      case html:
        return head_ ? Mode::after_head : Mode::before_head;
      default:
        return Mode::in_body;
    }
  }();
}

const ElementTraits& TreeBuilder::adjusted_current_node() const {
  if (context_ && open_.size() == 1) return *context_;
  return open_.current();
}

}  // namespace bulkhead::html
