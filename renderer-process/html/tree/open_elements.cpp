#include "renderer-process/html/tree/open_elements.h"

#include <utility>

#include "renderer-process/html/tree/formatting_elements.h"

namespace bulkhead::html {

OpenElement& OpenElements::push(dom::Element& element, const ElementTraits& traits, const std::string& name) {
  const auto storage = storage_.emplace(storage_.end(), element, traits);
  OpenElement& open = *storage;
  open.storage_ = storage;
  open.rank_ = ++last_rank_;

  const auto join = [&](OpenElement::ChainIndex index) { chains_[index].append(open.links_[index]); };
  const bool is_html = traits.vocabulary == Vocabulary::html;
  const bool is_special = (traits.sets & kSpecial) != 0;
  join(OpenElement::kAll);
  if (is_html) join(OpenElement::kHtml);
  if (is_special) join(OpenElement::kSpecials);
  if (is_special && !is_one_of(traits.tag, Tag::address, Tag::div, Tag::p))
    join(OpenElement::kListItemBarriers);
  if ((traits.sets & kEndsScope) != 0) join(OpenElement::kScopeEnds);

  Chain<OpenElement>& namesakes = traits.tag != Tag::other ? by_tag_[static_cast<std::size_t>(traits.tag)]
                                                           : (is_html ? other_html_ : foreign_)[name];
  namesakes.append(open.links_[OpenElement::kSameName]);
  return open;
}

void OpenElements::remove(OpenElement& element) {
  if (element.formatting != nullptr) element.formatting->open = nullptr;
  storage_.erase(element.storage_);
}

void OpenElements::pop_until_current(const OpenElement& element) {
  while (&current() != &element) {
    pop();
  }
}

void OpenElements::pop_through(OpenElement& element) {
  pop_until_current(element);
  pop();
}

void OpenElements::move_above(OpenElement& element, const OpenElement& other) {
  while (!element.is_at_or_above(&other)) {
    OpenElement& passed = *element.above();
    std::swap(element.rank_, passed.rank_);
    for (std::size_t i = 0; i < OpenElement::kChainCount; ++i) {
      if (element.links_[i].next() == &passed) element.links_[i].move_after(passed.links_[i]);
    }
  }
}

OpenElement* OpenElements::last(std::initializer_list<Tag> tags) const {
  OpenElement* topmost = nullptr;
  for (const Tag tag : tags) {
    OpenElement* each = last(tag);
    if (each != nullptr && each->is_at_or_above(topmost)) topmost = each;
  }
  return topmost;
}

OpenElement* OpenElements::last_named(Tag tag, const std::string& name) const {
  if (tag != Tag::other) return last(tag);
  const auto found = other_html_.find(name);
  return found == other_html_.end() ? nullptr : found->second.last();
}

OpenElement* OpenElements::last_foreign_named(const std::string& name) const {
  const auto found = foreign_.find(name);
  return found == foreign_.end() ? nullptr : found->second.last();
}

// https://html.spec.whatwg.org/multipage/parsing.html#has-an-element-in-the-specific-scope
OpenElement* OpenElements::in_scope(OpenElement* element, Scope scope) const {
  if (element == nullptr) return nullptr;
  if (scope == Scope::table)
    return element->is_at_or_above(last({Tag::table, Tag::template_})) ? element : nullptr;
  const bool is_hidden = !element->is_at_or_above(chains_[OpenElement::kScopeEnds].last()) ||
                         (scope == Scope::list_item && !element->is_at_or_above(last({Tag::ol, Tag::ul}))) ||
                         (scope == Scope::button && !element->is_at_or_above(last(Tag::button)));
  return is_hidden ? nullptr : element;
}

}  // namespace bulkhead::html
