// Text that comes from style and not from the page: list markers, `content` and its counters.
// https://drafts.csswg.org/css-lists/
#pragma once

#include <span>
#include <string>
#include <vector>

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

struct Counter {
  std::string name;
  std::int64_t value = 0;
};

// `counters` are those in scope, from the outermost.
std::string generated_text(const dom::Element& element, const style::ComputedStyle& style,
                           std::span<const Counter> counters);

// Works out the text of every ::before and ::after, and marks for layout those where it has changed. A
// counter depends on all that comes before it, so this goes through the whole document.
void update_counters(dom::Element& root);

// Hangs a marker outside the item, or makes it the first of `children`.
void add_marker(Box& item, int ordinal, std::vector<BoxRef>& children);

}  // namespace bulkhead::layout
