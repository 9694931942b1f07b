// SVG and MathML within HTML: https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign

#include "common/text.h"
#include "renderer-process/html/tree/tree_builder.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/multipage/parsing.html#tree-construction-dispatcher
bool TreeBuilder::follows_foreign_rules() const {
  if (open_.size() == 0) return false;
  const ElementTraits& node = adjusted_current_node();
  if (node.vocabulary == Vocabulary::html || is(Type::end_of_file)) return false;
  if (!is(Type::start_tag) && !is(Type::characters)) return true;
  if (node.integration_point == IntegrationPoint::mathml_text) return is_start(Tag::mglyph, Tag::malignmark);
  return node.integration_point == IntegrationPoint::none && !(node.is_annotation_xml && is_start(Tag::svg));
}

TreeBuilder::Next TreeBuilder::in_foreign_content() {
  if (is_comment()) return insert_comment();
  if (leaves_foreign_content()) {
    while (open_.current().vocabulary != Vocabulary::html &&
           open_.current().integration_point == IntegrationPoint::none) {
      open_.pop();
    }
    return process_in(mode_);
  }
  if (is(Type::start_tag)) return insert_foreign_element(adjusted_current_node().vocabulary);
  if (is(Type::end_tag)) return end_tag_in_foreign_content();

  while (!text_.empty()) {
    const std::string_view run = text_.substr(0, text_.find('\0'));
    site_.insert_text(run.empty() ? kReplacementCharacter : run);
    if (!trim(run).empty()) is_frameset_ok_ = false;
    text_.remove_prefix(std::max<std::size_t>(run.size(), 1));
  }
  return Next::done;
}

bool TreeBuilder::leaves_foreign_content() const {
  if (is_start(Tag::font)) {
    return token_->attribute("color") != nullptr || token_->attribute("face") != nullptr ||
           token_->attribute("size") != nullptr;
  }
  return is_start_in(kLeavesForeign) || is_end(Tag::br, Tag::p);
}

TreeBuilder::Next TreeBuilder::insert_foreign_element(Vocabulary vocabulary) {
  site_.insert_foreign_element(*token_, vocabulary);
  if (!token_->is_self_closing) return Next::done;
  if (vocabulary == Vocabulary::svg && tag_ == Tag::script) {
    finish_script();
  } else {
    open_.pop();
  }
  return Next::done;
}

TreeBuilder::Next TreeBuilder::end_tag_in_foreign_content() {
  if (open_.size() == 1) return Next::done;
  OpenElement* element = open_.last_foreign_named(token_->name);
  if (element == nullptr || !element->is_at_or_above(open_.last_html())) return process_in(mode_);
  if (element != &open_.current() || element->vocabulary != Vocabulary::svg || tag_ != Tag::script) {
    return close_if_open(element);
  }
  finish_script();
  return Next::done;
}

}  // namespace bulkhead::html
