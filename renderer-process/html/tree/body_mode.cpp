// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody

#include <utility>

#include "common/text.h"
#include "renderer-process/html/tree/tree_builder.h"

namespace bulkhead::html {

TreeBuilder::Next TreeBuilder::in_body() {
  switch (token_->type) {
    case Type::characters:
      insert_text_in_body(text_);
      return Next::done;
    case Type::start_tag:
      return start_tag_in_body();
    case Type::end_tag:
      return end_tag_in_body();
    case Type::comment:
    case Type::processing_instruction:
      return insert_comment();
    case Type::doctype:
      return Next::done;
    case Type::end_of_file:
      return template_modes_.empty() ? Next::done : in_template();
  }
  return Next::done;
}

void TreeBuilder::insert_text_in_body(std::string_view text) {
  while (!text.empty()) {
    const std::string_view run = text.substr(0, text.find('\0'));
    text.remove_prefix(std::min(run.size() + 1, text.size()));
    if (run.empty()) continue;
    reconstruct_formatting_elements();
    site_.insert_text(run);
    if (is_frameset_ok_ && !trim(run).empty()) is_frameset_ok_ = false;
  }
}

TreeBuilder::Next TreeBuilder::start_tag_in_body() {
  using enum Tag;
  const TagSets sets = sets_of(tag_);
  if ((sets & (kBlock | kHeading)) != 0 || tag_ == p) {
    close_paragraph();
    if ((sets & open_.current().sets & kHeading) != 0) open_.pop();
    insert_element();
    return Next::done;
  }
  if ((sets & kFormatting) != 0) return start_formatting_element();
  if ((sets & kHeadContent) != 0) return start_tag_in_head();
  if ((sets & kTablePart) != 0) return Next::done;

  switch (tag_) {
    case html:
      if (!is_in_template()) site_.merge_attributes(*open_.root().element, *token_);
      return Next::done;
    case body:
      if (open_.last(body) == nullptr || is_in_template()) return Next::done;
      is_frameset_ok_ = false;
      site_.merge_attributes(*open_.last(body)->element, *token_);
      return Next::done;
    case frameset:
      return start_frameset();
    case frame:
    case head:
      return Next::done;
    case pre:
    case listing:
      close_paragraph();
      insert_element();
      skips_next_newline_ = true;
      is_frameset_ok_ = false;
      return Next::done;
    case form:
      return start_form();
    case li:
    case dd:
    case dt:
      return start_list_item();
    case plaintext:
      close_paragraph();
      insert_element();
      tokenizer_.switch_to(TextMode::plain_text);
      return Next::done;
    case button:
      close_if_open(open_.in_scope(button));
      is_frameset_ok_ = false;
      return start_other_element();
    case applet:
    case marquee:
    case object:
      start_other_element();
      formatting_.push_marker();
      is_frameset_ok_ = false;
      return Next::done;
    case table:
      if (!is_in_quirks_mode_) close_paragraph();
      insert_element();
      is_frameset_ok_ = false;
      return switch_to(Mode::in_table);
    case image:
      tag_ = img;
      token_->name = "img";
      return Next::reprocess;
    case area:
    case br:
    case embed:
    case img:
    case keygen:
    case wbr:
      reconstruct_formatting_elements();
      is_frameset_ok_ = false;
      return insert_void_element();
    case input:
      return start_input();
    case param:
    case source:
    case track:
      return insert_void_element();
    case hr:
      close_paragraph();
      if (open_.in_scope(select) != nullptr) generate_implied_end_tags();
      is_frameset_ok_ = false;
      return insert_void_element();
    case textarea:
      skips_next_newline_ = true;
      is_frameset_ok_ = false;
      return start_text_element();
    case xmp:
      close_paragraph();
      reconstruct_formatting_elements();
      [[fallthrough]];
    case iframe:
      is_frameset_ok_ = false;
      [[fallthrough]];
    case noembed:
      return start_text_element();
    case noscript:
      return site_.is_scripting_enabled() ? start_text_element() : start_other_element();
    case select:
      return start_select();
    case optgroup:
    case option:
      return start_option();
    case rb:
    case rp:
    case rt:
    case rtc:
      if (open_.in_scope(ruby) != nullptr) generate_implied_end_tags(is_start(rp, rt) ? rtc : other);
      insert_element();
      return Next::done;
    case math:
    case svg:
      reconstruct_formatting_elements();
      return insert_foreign_element(tag_ == svg ? Vocabulary::svg : Vocabulary::mathml);
    default:
      return start_other_element();
  }
}

TreeBuilder::Next TreeBuilder::start_other_element() {
  reconstruct_formatting_elements();
  insert_element();
  return Next::done;
}

// A frameset takes the place of a body that has shown nothing yet.
TreeBuilder::Next TreeBuilder::start_frameset() {
  OpenElement* body = open_.last(Tag::body);
  if (body == nullptr || !is_frameset_ok_) return Next::done;
  site_.remove(*body->element);
  open_.pop_through(*body);
  insert_element();
  return switch_to(Mode::in_frameset);
}

TreeBuilder::Next TreeBuilder::start_form() {
  if (site_.form && !is_in_template()) return Next::done;
  close_paragraph();
  const OpenElement& form = insert_element();
  if (!is_in_template()) site_.form = form.element;
  return Next::done;
}

TreeBuilder::Next TreeBuilder::start_list_item() {
  is_frameset_ok_ = false;
  OpenElement* nearest = open_.last_list_item_barrier();
  const bool is_sibling =
      tag_ == Tag::li ? nearest->tag == Tag::li : is_one_of(nearest->tag, Tag::dd, Tag::dt);
  if (is_sibling) open_.pop_through(*nearest);
  close_paragraph();
  insert_element();
  return Next::done;
}

TreeBuilder::Next TreeBuilder::start_input() {
  if (is_fragment_of(Tag::select)) return Next::done;
  close_if_open(open_.in_scope(Tag::select));
  reconstruct_formatting_elements();
  if (!is_hidden_input()) is_frameset_ok_ = false;
  return insert_void_element();
}

TreeBuilder::Next TreeBuilder::start_select() {
  if (is_fragment_of(Tag::select)) return Next::done;
  if (OpenElement* outer = open_.in_scope(Tag::select)) return close_if_open(outer);
  is_frameset_ok_ = false;
  return start_other_element();
}

// An <option> or an <optgroup>.
TreeBuilder::Next TreeBuilder::start_option() {
  if (open_.in_scope(Tag::select) != nullptr) {
    generate_implied_end_tags(tag_ == Tag::option ? Tag::optgroup : Tag::other);
  } else if (current_is(Tag::option)) {
    open_.pop();
  }
  return start_other_element();
}

TreeBuilder::Next TreeBuilder::end_tag_in_body() {
  using enum Tag;
  const TagSets sets = sets_of(tag_);
  if ((sets & kBlock) != 0) return close_if_open(open_.in_scope(tag_));
  if ((sets & kHeading) != 0) return close_if_open(open_.in_scope(open_.last({h1, h2, h3, h4, h5, h6})));
  if ((sets & kFormatting) != 0) return run_adoption_agency();

  switch (tag_) {
    case template_:
      return in_head();
    case body:
    case html:
      if (open_.in_scope(body) == nullptr) return Next::done;
      return tag_ == body ? switch_to(Mode::after_body) : reprocess_in(Mode::after_body);
    case button:
    case dd:
    case dt:
    case listing:
    case pre:
    case select:
      return close_if_open(open_.in_scope(tag_));
    case li:
      return close_if_open(open_.in_scope(li, Scope::list_item));
    case form:
      return end_form();
    case p:
      if (open_.in_scope(p, Scope::button) == nullptr) insert_implied(p);
      close_paragraph();
      return Next::done;
    case applet:
    case marquee:
    case object:
      if (open_.in_scope(tag_) != nullptr) formatting_.clear_to_last_marker();
      return close_if_open(open_.in_scope(tag_));
    case br:
      token_->type = Type::start_tag;
      token_->attributes.clear();
      return start_tag_in_body();
    default:
      return end_other_element();
  }
}

TreeBuilder::Next TreeBuilder::end_form() {
  OpenElement* form = open_.in_scope(Tag::form);
  if (is_in_template()) return close_if_open(form);
  const js::Root<dom::Element> pointed_to = std::exchange(site_.form, nullptr);
  if (form == nullptr || form->element.get() != pointed_to.get()) return Next::done;
  generate_implied_end_tags();
  open_.remove(*form);
  return Next::done;
}

TreeBuilder::Next TreeBuilder::end_other_element() {
  OpenElement* element = open_.last_named(tag_, token_->name);
  if (element != nullptr && element->is_at_or_above(open_.last_special())) open_.pop_through(*element);
  return Next::done;
}

TreeBuilder::Next TreeBuilder::close_if_open(OpenElement* element) {
  if (element != nullptr) open_.pop_through(*element);
  return Next::done;
}

void TreeBuilder::close_paragraph() {
  close_if_open(open_.in_scope(Tag::p, Scope::button));
}

}  // namespace bulkhead::html
