// Text that comes from style and not from the page: list markers, `content` and its counters.
// https://drafts.csswg.org/css-lists/
#pragma once

#include <map>
#include <string>
#include <vector>

#include "renderer-process/layout/box.h"
#include "renderer-process/style/element_data.h"

namespace bulkhead::layout {

// The text of each ::before and ::after.
class GeneratedContent {
 public:
  // Works out the text that shows a counter, and marks for layout the elements where that has changed. A
  // counter depends on all that comes before it, so this goes through every part of the document that uses
  // one.
  void update_counters(dom::Element& root);

  std::string text_of(const dom::Element& element, style::Pseudo pseudo) const;

 private:
  using Texts = std::map<std::pair<const dom::Element*, style::Pseudo>, std::string>;

  class CounterWalk;

  Texts counted_;
};

// Whether the style makes a list item whose marker shows its number.
bool is_numbered(const style::ComputedStyle& style);

// Hangs a marker outside the item, or makes it the first of `children`.
void add_marker(Box& item, std::vector<BoxRef>& children);

}  // namespace bulkhead::layout
