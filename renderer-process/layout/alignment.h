// Sharing out spare room in flex and grid containers: https://drafts.csswg.org/css-align/
#pragma once

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

// How much of the spare room goes before a box: 0, a half or 1.
inline float share_before(style::Alignment alignment) {
  using enum style::Alignment;
  if (alignment == center || alignment == space_around || alignment == space_evenly) return 0.5;
  return alignment == end || alignment == flex_end || alignment == self_end || alignment == right ? 1 : 0;
}

inline bool stretches(style::Alignment alignment) {
  return alignment == style::Alignment::normal || alignment == style::Alignment::stretch;
}

inline style::Alignment self_or(style::Alignment self, style::Alignment of_items) {
  return self == style::Alignment::auto_ ? of_items : self;
}

struct Spacing {
  float before = 0;
  float between = 0;
};

inline Spacing distribute(style::Alignment alignment, float spare, std::size_t things) {
  using enum style::Alignment;
  const auto count = static_cast<float>(things);
  const float room = std::max(spare, 0.0F);
  if (alignment == space_between) return {0, things > 1 ? room / (count - 1) : 0};
  if (alignment == space_around && things > 0) return {room / count / 2, room / count};
  if (alignment == space_evenly) return {room / (count + 1), room / (count + 1)};
  return {spare * share_before(alignment)};
}

inline float gap_size(const style::Length& gap, std::optional<float> base) {
  return snap(std::max(gap.try_resolve(base).value_or(0), 0.0F));
}

}  // namespace bulkhead::layout
