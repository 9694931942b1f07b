// Markup repeats a few tags, attributes and classes many times. Comparing text with the name that last looked
// like it costs a fraction of a look-up in the table of all names.
#pragma once

#include <array>
#include <string_view>

#include "renderer-process/dom/name.h"

namespace bulkhead::html {

class RecentNames {
 public:
  dom::Name intern(std::string_view text) {
    if (text.empty()) return ""_name;
    const auto byte = [](char c) -> std::size_t { return static_cast<unsigned char>(c); };
    dom::Name& slot = slots_[(text.size() * 7 + byte(text.front()) * 3 + byte(text.back())) % slots_.size()];
    if (slot != text) slot = dom::Name(text);
    return slot;
  }

 private:
  std::array<dom::Name, 64> slots_;
};

}  // namespace bulkhead::html
