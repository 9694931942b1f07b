#include "renderer-process/display/display_list.h"

#include <algorithm>

#include "common/overloaded.h"

namespace bulkhead::display {

bool Space::has_same_effect(const Space& other) const {
  return std::visit(Overloaded{
                        [](const Opacity& a, const Opacity& b) { return a.alpha.value == b.alpha.value; },
                        [](const Clip& a, const Clip& b) { return a.shape == b.shape; },
                        [](const Scroller& a, const Scroller& b) { return a.port == b.port; },
                        [](const Transform&, const Transform&) { return true; },
                        [](const Shared<Effects>& a, const Shared<Effects>& b) { return a == b; },
                        [](const auto&, const auto&) { return false; },
                    },
                    effect, other.effect);
}

bool operator==(const DisplayList& left, const DisplayList& right) {
  const auto is_same_space = [](const Space& one, const Space& other) {
    const auto* transform = std::get_if<Transform>(&one.effect);
    return one.parent == other.parent && one.has_same_effect(other) &&
           (transform == nullptr ||
            transform->to_parent.value == std::get<Transform>(other.effect).to_parent.value);
  };
  return left.items == right.items && std::ranges::equal(left.spaces, right.spaces, is_same_space);
}

std::size_t DisplayList::bytes() const {
  std::size_t total = sizeof *this + spaces.capacity() * sizeof(Space) + items.capacity() * sizeof(Item);
  for (const Item& item : items) {
    if (const auto* run = std::get_if<GlyphRun>(&item.drawing))
      total += run->glyphs.capacity() * sizeof(Glyph);
  }
  return total;
}

}  // namespace bulkhead::display
