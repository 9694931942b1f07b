// The rules that mend misnested formatting, as in <b><p></b></p>:
// https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm

#include "renderer-process/html/tree/tree_builder.h"

namespace bulkhead::html {
namespace {

// The standard's bounds on the work that one end tag may cause.
constexpr int kMostAdoptedBlocks = 8;
constexpr int kMostReopenedElements = 3;

OpenElement* first_special_above(const OpenElement& element) {
  OpenElement* above = element.above();
  while (above != nullptr && (above->sets & kSpecial) == 0) {
    above = above->above();
  }
  return above;
}

}  // namespace

TreeBuilder::Next TreeBuilder::start_formatting_element() {
  if (const FormattingElement* link = tag_ == Tag::a ? formatting_.last(Tag::a) : nullptr) {
    // The algorithm leaves a link that is out of scope as it is. A new link ends it all the same.
    const js::Root<dom::Element> old_link = link->open != nullptr ? link->open->element : nullptr;
    run_adoption_agency();
    FormattingElement* left = formatting_.last(Tag::a);
    if (left != nullptr && left->open != nullptr && left->open->element.get() == old_link.get()) {
      open_.remove(*left->open);
      formatting_.remove(*left);
    }
  }
  reconstruct_formatting_elements();
  if (tag_ == Tag::nobr && open_.in_scope(Tag::nobr) != nullptr) {
    run_adoption_agency();
    reconstruct_formatting_elements();
  }
  formatting_.push(insert_element(), token_->attributes);
  return Next::done;
}

// https://html.spec.whatwg.org/multipage/parsing.html#reconstruct-the-active-formatting-elements
void TreeBuilder::reconstruct_formatting_elements() {
  for (FormattingElement& entry : formatting_.to_reconstruct()) {
    entry.bind(site_.insert_html_element(entry.tag, std::string(name_of(entry.tag)), entry.attributes));
  }
}

TreeBuilder::Next TreeBuilder::run_adoption_agency() {
  if (current_is(tag_) && open_.current().formatting == nullptr) return close_if_open(&open_.current());

  for (int round = 0; round < kMostAdoptedBlocks; ++round) {
    FormattingElement* entry = formatting_.last(tag_);
    if (entry == nullptr) return end_other_element();
    OpenElement* element = entry->open;
    if (element != nullptr && open_.in_scope(element) == nullptr) break;
    OpenElement* furthest_block = element != nullptr ? first_special_above(*element) : nullptr;
    if (furthest_block == nullptr) {
      formatting_.remove(*entry);
      return close_if_open(element);
    }
    adopt_block(*element, *furthest_block);
  }
  return Next::done;
}

// Moves the block out of the formatting element, and wraps the block's content in a copy of that element.
void TreeBuilder::adopt_block(OpenElement& formatting_element, OpenElement& furthest_block) {
  FormattingElement& entry = *formatting_element.formatting;
  const auto replace_with_copy = [&](OpenElement& open) {
    open.element = site_.create_html_element(name_of(open.tag), open.formatting->attributes,
                                             furthest_block.element->document());
  };

  OpenElement* last_node = &furthest_block;
  for (int count = 1; last_node->below() != &formatting_element; ++count) {
    OpenElement& node = *last_node->below();
    if (count > kMostReopenedElements && node.formatting != nullptr) formatting_.remove(*node.formatting);
    if (node.formatting == nullptr) {
      open_.remove(node);
      continue;
    }
    replace_with_copy(node);
    if (last_node == &furthest_block) formatting_.move_after(entry, *node.formatting);
    site_.move_into(*node.element, *last_node->element);
    last_node = &node;
  }
  site_.move_to_appropriate_place(*last_node->element, *formatting_element.below());

  replace_with_copy(formatting_element);
  site_.wrap_children(*furthest_block.element, *formatting_element.element);
  open_.move_above(formatting_element, furthest_block);
}

}  // namespace bulkhead::html
