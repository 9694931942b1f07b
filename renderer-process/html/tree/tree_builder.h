// Turns tokens into a tree: https://html.spec.whatwg.org/multipage/parsing.html#tree-construction
// It has a function for each insertion mode, in the file named beside it. It belongs to the DOM's thread.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/dom/document.h"
#include "renderer-process/html/tokenizer/tokenizer.h"
#include "renderer-process/html/tree/construction_site.h"
#include "renderer-process/html/tree/formatting_elements.h"
#include "renderer-process/html/tree/open_elements.h"

namespace bulkhead::html {

class TreeBuilder {
 public:
  TreeBuilder(dom::Document& document, Tokenizer& tokenizer, ScriptingMode scripting);

  // Fills `fragment` as if it were the content of `context`.
  // https://html.spec.whatwg.org/multipage/parsing.html#parsing-html-fragments
  TreeBuilder(dom::DocumentFragment& fragment, dom::Element& context, Tokenizer& tokenizer,
              ScriptingMode scripting);

  void process(Token& token);

  // Makes a <template shadowrootmode> attach a shadow root, as it does anyway in a window's document.
  void allow_shadow_roots() { site_.allows_shadow_roots = true; }

  // Opens the <pre> that holds all of a text document.
  void start_plain_text();

  // The script that the last token ended, if it is for the parser to run.
  js::Root<dom::ScriptElement> take_finished_script() { return std::exchange(finished_script_, nullptr); }
  bool has_finished_script() const { return finished_script_.get() != nullptr; }

  // Text is gathered, so that a node is made once and at its final size. This puts it in the tree.
  void flush_text() { site_.flush_text(); }

  // Whether it is within an element such as <style>, whose text is of no use until all of it has come.
  bool is_in_raw_text() const { return mode_ == Mode::text; }

 private:
  enum class Mode {
    initial,
    before_html,
    before_head,
    in_head,
    in_head_noscript,
    after_head,
    in_body,
    text,
    in_table,
    in_table_text,
    in_caption,
    in_column_group,
    in_table_body,
    in_row,
    in_cell,
    in_template,
    after_body,
    in_frameset,
    after_frameset,
    after_after_body,
    after_after_frameset
  };

  enum class Next { done, reprocess };
  using Type = Token::Type;
  using Scope = OpenElements::Scope;

  // The token that is being processed.
  bool is(Type type) const { return token_->type == type; }
  bool is_comment() const { return is(Type::comment) || is(Type::processing_instruction); }
  bool is_start(auto... tags) const { return is(Type::start_tag) && is_one_of(tag_, tags...); }
  bool is_end(auto... tags) const { return is(Type::end_tag) && is_one_of(tag_, tags...); }
  bool is_start_in(TagSets sets) const { return is(Type::start_tag) && is_in(tag_, sets); }
  bool is_end_in(TagSets sets) const { return is(Type::end_tag) && is_in(tag_, sets); }
  bool is_hidden_input() const;
  std::string_view take_leading_whitespace();
  std::string take_all_whitespace();
  bool is_used_up() const { return is(Type::characters) && text_.empty(); }

  // tree_builder.cpp
  Next dispatch();
  Next process_in(Mode mode);
  Next reprocess_in(Mode mode);
  Next switch_to(Mode mode);
  Next insert_comment(dom::Node* parent = nullptr);
  OpenElement& insert_element();
  OpenElement& insert_implied(Tag tag);
  Next insert_void_element();
  Next start_text_element();
  void generate_implied_end_tags(Tag exception = Tag::other);
  void reset_insertion_mode();
  const ElementTraits& adjusted_current_node() const;
  bool current_is(auto... tags) const { return is_one_of(open_.current().tag, tags...); }
  bool is_in_template() const { return open_.last(Tag::template_) != nullptr; }
  bool is_fragment_of(Tag tag) const { return context_ && context_->tag == tag; }

  // head_modes.cpp
  Next initial();
  Next before_html();
  Next before_head();
  Next in_head();
  Next start_tag_in_head();
  Next in_head_noscript();
  Next after_head();
  Next in_text();
  void finish_script();
  Next in_template();
  void close_template();

  // body_mode.cpp
  Next in_body();
  void insert_text_in_body(std::string_view text);
  Next start_tag_in_body();
  Next start_other_element();
  Next start_frameset();
  Next start_form();
  Next start_list_item();
  Next start_input();
  Next start_select();
  Next start_option();
  Next end_tag_in_body();
  Next end_form();
  Next end_other_element();
  Next close_if_open(OpenElement* element);
  void close_paragraph();

  // formatting_rules.cpp
  Next start_formatting_element();
  void reconstruct_formatting_elements();
  Next run_adoption_agency();
  void adopt_block(OpenElement& formatting_element, OpenElement& furthest_block);

  // table_modes.cpp
  Next in_table();
  Next start_tag_in_table();
  Next in_body_with_foster_parenting();
  Next in_table_text();
  Next in_caption();
  Next in_column_group();
  Next in_table_body();
  Next in_row();
  Next in_cell();
  bool close_table();
  void clear_stack_to(std::initializer_list<Tag> tags);

  // closing_modes.cpp
  Next after_body();
  Next in_frameset();
  Next after_frameset();
  Next after_after_body();
  Next after_after_frameset();

  // foreign_content.cpp
  bool follows_foreign_rules() const;
  Next in_foreign_content();
  bool leaves_foreign_content() const;
  Next insert_foreign_element(Vocabulary vocabulary);
  Next end_tag_in_foreign_content();

  Tokenizer& tokenizer_;
  OpenElements open_;
  FormattingElements formatting_;
  ConstructionSite site_;
  std::optional<ElementTraits> context_;  // For a fragment.
  bool is_in_quirks_mode_ = false;

  Mode mode_ = Mode::initial;
  Mode original_mode_ = Mode::initial;
  std::vector<Mode> template_modes_;
  js::Root<dom::Element> head_;
  js::Root<dom::ScriptElement> finished_script_;
  std::string pending_table_text_;
  bool is_frameset_ok_ = true;
  bool skips_next_newline_ = false;

  Token* token_ = nullptr;
  Tag tag_ = Tag::other;
  std::string_view text_;  // The characters that no rule has taken yet.
};

}  // namespace bulkhead::html
