// The insertion modes after the body, and those of a page that has frames in place of a body:
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-afterbody

#include "renderer-process/html/tree/tree_builder.h"

namespace bulkhead::html {

TreeBuilder::Next TreeBuilder::after_body() {
  if (is_comment()) return insert_comment(&site_.container_of(open_.root()));
  if (is_end(Tag::html)) return context_ ? Next::done : switch_to(Mode::after_after_body);
  return after_after_body();
}

TreeBuilder::Next TreeBuilder::after_after_body() {
  insert_text_in_body(take_leading_whitespace());
  if (is_used_up() || is(Type::doctype) || is(Type::end_of_file)) return Next::done;
  if (is_comment()) return insert_comment(&site_.root());
  return is_start(Tag::html) ? in_body() : reprocess_in(Mode::in_body);
}

TreeBuilder::Next TreeBuilder::in_frameset() {
  using enum Tag;
  if (is_start(frame)) return insert_void_element();
  if (is_start(frameset)) insert_element();
  if (is_end(frameset) && !current_is(html)) {
    open_.pop();
    if (!context_ && !current_is(frameset)) return switch_to(Mode::after_frameset);
  }
  return is_end(html) ? Next::done : after_frameset();
}

TreeBuilder::Next TreeBuilder::after_frameset() {
  using enum Tag;
  site_.insert_text(take_all_whitespace());
  if (is_comment()) return insert_comment();
  if (is_end(html)) return switch_to(Mode::after_after_frameset);
  return is_start(html, noframes) ? in_body() : Next::done;
}

TreeBuilder::Next TreeBuilder::after_after_frameset() {
  insert_text_in_body(take_all_whitespace());
  if (is_comment()) return insert_comment(&site_.root());
  return is_start(Tag::html, Tag::noframes) ? in_body() : Next::done;
}

}  // namespace bulkhead::html
