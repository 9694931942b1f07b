// The insertion modes of a table and its parts:
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intable

#include "common/text.h"
#include "renderer-process/html/tree/tree_builder.h"

namespace bulkhead::html {

// Pops until the current node is one of `tags`, a template or the root.
void TreeBuilder::clear_stack_to(std::initializer_list<Tag> tags) {
  while (!current_is(Tag::template_, Tag::html) &&
         std::ranges::find(tags, open_.current().tag) == tags.end()) {
    open_.pop();
  }
}

// False if there is none to close.
bool TreeBuilder::close_table() {
  OpenElement* table = open_.in_scope(Tag::table, Scope::table);
  if (table == nullptr) return false;
  open_.pop_through(*table);
  reset_insertion_mode();
  return true;
}

TreeBuilder::Next TreeBuilder::in_table() {
  using enum Tag;
  if (is(Type::characters) && current_is(table, tbody, template_, tfoot, thead, tr)) {
    original_mode_ = mode_;
    return reprocess_in(Mode::in_table_text);
  }
  if (is_comment()) return insert_comment();
  if (is(Type::start_tag)) return start_tag_in_table();
  if (is_end(table)) close_table();
  if (is_end(table, body, html) || is_end_in(kTablePart) || is(Type::doctype)) return Next::done;
  if (is_end(template_)) return in_head();
  return is(Type::end_of_file) ? in_body() : in_body_with_foster_parenting();
}

TreeBuilder::Next TreeBuilder::start_tag_in_table() {
  using enum Tag;
  if (is_start_in(kTablePart)) clear_stack_to({table});
  switch (tag_) {
    case caption:
      formatting_.push_marker();
      insert_element();
      return switch_to(Mode::in_caption);
    case colgroup:
      insert_element();
      return switch_to(Mode::in_column_group);
    case col:
      insert_implied(colgroup);
      return reprocess_in(Mode::in_column_group);
    case tbody:
    case tfoot:
    case thead:
      insert_element();
      return switch_to(Mode::in_table_body);
    case td:
    case th:
    case tr:
      insert_implied(tbody);
      return reprocess_in(Mode::in_table_body);
    case table:
      return close_table() ? Next::reprocess : Next::done;
    case script:
    case style:
    case template_:
      return start_tag_in_head();
    case form:
      if (site_.form || is_in_template()) return Next::done;
      site_.form = insert_element().element;
      open_.pop();
      return Next::done;
    default:
      return is_hidden_input() ? insert_void_element() : in_body_with_foster_parenting();
  }
}

// What does not belong in a table goes before it.
TreeBuilder::Next TreeBuilder::in_body_with_foster_parenting() {
  site_.is_foster_parenting = true;
  const Next next = in_body();
  site_.is_foster_parenting = false;
  return next;
}

TreeBuilder::Next TreeBuilder::in_table_text() {
  if (is(Type::characters)) {
    pending_table_text_ += text_;
    return Next::done;
  }
  std::erase(pending_table_text_, '\0');
  if (trim(pending_table_text_).empty()) {
    site_.insert_text(pending_table_text_);
  } else {
    site_.is_foster_parenting = true;
    insert_text_in_body(pending_table_text_);
    site_.is_foster_parenting = false;
  }
  pending_table_text_.clear();
  return reprocess_in(original_mode_);
}

TreeBuilder::Next TreeBuilder::in_caption() {
  using enum Tag;
  if (is_end(caption, table) || is_start_in(kTablePart)) {
    OpenElement* element = open_.in_scope(caption, Scope::table);
    if (element == nullptr) return Next::done;
    open_.pop_through(*element);
    formatting_.clear_to_last_marker();
    return is_end(caption) ? switch_to(Mode::in_table) : reprocess_in(Mode::in_table);
  }
  return is_end(body, html) || is_end_in(kTablePart) ? Next::done : in_body();
}

TreeBuilder::Next TreeBuilder::in_column_group() {
  using enum Tag;
  site_.insert_text(current_is(colgroup) ? take_leading_whitespace()
                                         : std::string_view(take_all_whitespace()));
  if (is_used_up() || is(Type::doctype) || is_end(col)) return Next::done;
  if (is_comment()) return insert_comment();
  if (is_start(html) || is(Type::end_of_file)) return in_body();
  if (is_start(col)) return insert_void_element();
  if (is_start(template_) || is_end(template_)) return in_head();
  if (!current_is(colgroup)) return Next::done;
  open_.pop();
  return is_end(colgroup) ? switch_to(Mode::in_table) : reprocess_in(Mode::in_table);
}

TreeBuilder::Next TreeBuilder::in_table_body() {
  using enum Tag;
  if (is_start(tr, td, th)) {
    clear_stack_to({tbody, tfoot, thead});
    if (is_start(tr)) {
      insert_element();
      return switch_to(Mode::in_row);
    }
    insert_implied(tr);
    return reprocess_in(Mode::in_row);
  }
  const bool is_own_end = is_end(tbody, tfoot, thead);
  if (is_own_end || is_end(table) || is_start_in(kTablePart)) {
    OpenElement* section =
        open_.in_scope(is_own_end ? open_.last(tag_) : open_.last({tbody, tfoot, thead}), Scope::table);
    if (section == nullptr) return Next::done;
    open_.pop_through(*section);
    return is_own_end ? switch_to(Mode::in_table) : reprocess_in(Mode::in_table);
  }
  return in_table();
}

TreeBuilder::Next TreeBuilder::in_row() {
  using enum Tag;
  if (is_start(td, th)) {
    clear_stack_to({tr});
    insert_element();
    formatting_.push_marker();
    return switch_to(Mode::in_cell);
  }
  const bool ends_section = is_end(tbody, tfoot, thead) && open_.in_scope(tag_, Scope::table) != nullptr;
  if (ends_section || is_end(tr, table) || is_start_in(kTablePart)) {
    OpenElement* row = open_.in_scope(tr, Scope::table);
    if (row == nullptr) return Next::done;
    open_.pop_through(*row);
    return is_end(tr) ? switch_to(Mode::in_table_body) : reprocess_in(Mode::in_table_body);
  }
  return in_table();
}

TreeBuilder::Next TreeBuilder::in_cell() {
  using enum Tag;
  if (is_end(body, caption, col, colgroup, html)) return Next::done;
  const bool is_closing_tag = is_end(table) || is_end_in(kTablePart);
  if (!is_closing_tag && !is_start_in(kTablePart)) return in_body();

  OpenElement* cell = open_.in_scope(open_.last({td, th}), Scope::table);
  if (cell == nullptr || (is_closing_tag && open_.in_scope(tag_, Scope::table) == nullptr)) return Next::done;
  open_.pop_through(*cell);
  formatting_.clear_to_last_marker();
  return is_end(td, th) ? switch_to(Mode::in_row) : reprocess_in(Mode::in_row);
}

}  // namespace bulkhead::html
