#include "renderer-process/display/display_list.h"

namespace bulkhead::display {

std::size_t DisplayList::bytes() const {
  std::size_t total = sizeof *this + spaces.capacity() * sizeof(Space) + items.capacity() * sizeof(Item);
  for (const Item& item : items) {
    if (const auto* run = std::get_if<GlyphRun>(&item.drawing))
      total += run->glyphs.capacity() * sizeof(Glyph);
  }
  return total;
}

}  // namespace bulkhead::display
