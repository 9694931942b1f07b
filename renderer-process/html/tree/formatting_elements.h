// The <b>, <a> and the like that are reopened when markup closes them by accident:
// https://html.spec.whatwg.org/multipage/parsing.html#the-list-of-active-formatting-elements
#pragma once

#include <list>
#include <ranges>
#include <unordered_map>
#include <vector>

#include "renderer-process/html/tokenizer/token.h"
#include "renderer-process/html/tree/chain.h"
#include "renderer-process/html/tree/open_elements.h"

namespace bulkhead::html {

struct FormattingElement {
  // Makes `element` the one that this entry stands for.
  void bind(OpenElement& element) {
    open = &element;
    element.formatting = this;
  }

  Tag tag;
  std::vector<TokenAttribute> attributes;  // The token's: a script may have changed the element's.
  std::size_t markers_before;
  std::size_t hash;             // Of the three above.
  OpenElement* open = nullptr;  // Null once it has left the stack of open elements.
  std::list<FormattingElement>::iterator position;
  ChainLink<FormattingElement> same_tag{this};
  ChainLink<FormattingElement> same_hash{this};
};

// A marker is no entry here: each entry records how many markers precede it.
class FormattingElements {
 public:
  using List = std::list<FormattingElement>;

  void push(OpenElement& element, const std::vector<TokenAttribute>& attributes);
  void remove(FormattingElement& entry);
  void move_after(FormattingElement& entry, const FormattingElement& other);

  void push_marker() { ++markers_; }
  void clear_to_last_marker();

  // The last entry for `tag`, if it follows the last marker.
  FormattingElement* last(Tag tag);

  // The entries at the end of the list that are no longer open, in order.
  std::ranges::subrange<List::iterator> to_reconstruct();

 private:
  void limit_copies_of(FormattingElement& newest);

  std::unordered_map<Tag, Chain<FormattingElement>> by_tag_;
  std::unordered_map<std::size_t, Chain<FormattingElement>> by_hash_;
  List entries_;
  std::size_t markers_ = 0;
};

}  // namespace bulkhead::html
