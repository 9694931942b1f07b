// The insertion modes before the body, and those of the elements that the head's rules open: text and
// template. https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode

#include "renderer-process/html/tree/quirks.h"
#include "renderer-process/html/tree/tree_builder.h"

namespace bulkhead::html {

TreeBuilder::Next TreeBuilder::initial() {
  take_leading_whitespace();
  if (is_used_up()) return Next::done;
  if (is_comment()) return insert_comment(&site_.root());

  dom::Document& document = site_.root().document();
  DocumentMode mode = is(Type::doctype) ? mode_for_doctype(token_->doctype) : DocumentMode::quirks;
  if (document.url().href() == "about:srcdoc") mode = DocumentMode::no_quirks;
  document.is_in_quirks_mode = is_in_quirks_mode_ = mode == DocumentMode::quirks;
  document.is_in_limited_quirks_mode = mode == DocumentMode::limited_quirks;
  if (!is(Type::doctype)) return reprocess_in(Mode::before_html);
  site_.insert_doctype(token_->doctype);
  return switch_to(Mode::before_html);
}

TreeBuilder::Next TreeBuilder::before_html() {
  using enum Tag;
  take_leading_whitespace();
  if (is_used_up() || is(Type::doctype)) return Next::done;
  if (is_comment()) return insert_comment(&site_.root());
  if (is(Type::end_tag) && !is_end(head, body, html, br)) return Next::done;
  if (is_start(html)) {
    site_.open_root(token_->attributes);
    return switch_to(Mode::before_head);
  }
  site_.open_root({});
  return reprocess_in(Mode::before_head);
}

TreeBuilder::Next TreeBuilder::before_head() {
  using enum Tag;
  take_leading_whitespace();
  if (is_used_up() || is(Type::doctype)) return Next::done;
  if (is_comment()) return insert_comment();
  if (is_start(html)) return in_body();
  if (is(Type::end_tag) && !is_end(head, body, html, br)) return Next::done;
  if (is_start(head)) {
    head_ = insert_element().element;
    return switch_to(Mode::in_head);
  }
  head_ = insert_implied(head).element;
  return reprocess_in(Mode::in_head);
}

TreeBuilder::Next TreeBuilder::in_head() {
  using enum Tag;
  site_.insert_text(take_leading_whitespace());
  if (is_used_up() || is(Type::doctype) || is_start(head)) return Next::done;
  if (is_comment()) return insert_comment();
  if (is_start(html)) return in_body();
  if (is_start_in(kHeadContent) || is_start(noscript)) return start_tag_in_head();
  if (is_end(template_)) close_template();
  if (is(Type::end_tag) && !is_end(head, body, html, br)) return Next::done;
  open_.pop();
  return is_end(head) ? switch_to(Mode::after_head) : reprocess_in(Mode::after_head);
}

TreeBuilder::Next TreeBuilder::start_tag_in_head() {
  using enum Tag;
  switch (tag_) {
    case noscript:
      if (site_.is_scripting_enabled()) return start_text_element();
      insert_element();
      return switch_to(Mode::in_head_noscript);
    case noframes:
    case script:
    case style:
    case title:
      return start_text_element();
    case template_:
      site_.insert_template(*token_);
      formatting_.push_marker();
      is_frameset_ok_ = false;
      template_modes_.push_back(Mode::in_template);
      return switch_to(Mode::in_template);
    default:
      return insert_void_element();
  }
}

TreeBuilder::Next TreeBuilder::in_head_noscript() {
  using enum Tag;
  site_.insert_text(take_leading_whitespace());
  if (is_used_up() || is(Type::doctype) || is_start(head, noscript)) return Next::done;
  if (is_start(html)) return in_body();
  if (is_comment() || is_start(basefont, bgsound, link, meta, noframes, style)) return in_head();
  if (is(Type::end_tag) && !is_end(noscript, br)) return Next::done;
  open_.pop();
  return is_end(noscript) ? switch_to(Mode::in_head) : reprocess_in(Mode::in_head);
}

TreeBuilder::Next TreeBuilder::after_head() {
  using enum Tag;
  site_.insert_text(take_leading_whitespace());
  if (is_used_up() || is(Type::doctype) || is_start(head)) return Next::done;
  if (is_comment()) return insert_comment();
  if (is_start(html)) return in_body();
  if (is_start(body, frameset)) {
    insert_element();
    is_frameset_ok_ = false;
    return switch_to(is_start(body) ? Mode::in_body : Mode::in_frameset);
  }
  if (is_start_in(kHeadContent)) {
    OpenElement& reopened_head = open_.push(*head_, ElementTraits::of_html(head), "head");
    start_tag_in_head();
    open_.remove(reopened_head);
    return Next::done;
  }
  if (is(Type::end_tag) && !is_end(body, html, br)) return Next::done;
  insert_implied(body);
  return reprocess_in(Mode::in_body);
}

TreeBuilder::Next TreeBuilder::in_text() {
  if (is(Type::characters)) {
    site_.insert_text(text_);
    return Next::done;
  }
  if (is_end(Tag::script)) {
    finish_script();
    return switch_to(original_mode_);
  }
  // A script that the end of the file has cut short never runs.
  if (auto* script = dom::ScriptElement::from(open_.current().element.get())) script->already_started = true;
  open_.pop();
  return is(Type::end_of_file) ? reprocess_in(original_mode_) : switch_to(original_mode_);
}

// The current node is an HTML or SVG script.
void TreeBuilder::finish_script() {
  site_.flush_text();
  finished_script_ = finish_if_script(*open_.current().element, site_.scripting());
  open_.pop();
}

TreeBuilder::Next TreeBuilder::in_template() {
  using enum Tag;
  if (is_start_in(kHeadContent) || is_end(template_)) return in_head();
  if (is(Type::end_tag)) return Next::done;
  if (is(Type::end_of_file)) {
    if (!is_in_template()) return Next::done;
    close_template();
    return Next::reprocess;
  }
  if (!is(Type::start_tag)) return in_body();

  // The first tag decides what kind of content the template has.
  Mode mode = Mode::in_body;
  if (is_start(caption, colgroup, tbody, tfoot, thead)) mode = Mode::in_table;
  if (is_start(col)) mode = Mode::in_column_group;
  if (is_start(tr)) mode = Mode::in_table_body;
  if (is_start(td, th)) mode = Mode::in_row;
  template_modes_.back() = mode;
  return reprocess_in(mode);
}

void TreeBuilder::close_template() {
  if (!is_in_template()) return;
  open_.pop_through(*open_.last(Tag::template_));
  formatting_.clear_to_last_marker();
  template_modes_.pop_back();
  reset_insertion_mode();
}

}  // namespace bulkhead::html
