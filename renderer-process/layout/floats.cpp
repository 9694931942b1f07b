#include "renderer-process/layout/floats.h"

namespace bulkhead::layout {
namespace {

// Even a box with no height is beside a float that starts level with it.
constexpr float kThinnestBand = 1.0F / 64;

}  // namespace

float Floats::clearance(style::Clear clear) const {
  switch (clear) {
    case style::Clear::left:
      return left_bottom_;
    case style::Clear::right:
      return right_bottom_;
    case style::Clear::both:
      return bottom();
    default:
      return -INFINITY;
  }
}

std::span<const Floats::Placed> Floats::reaching_below(float top) const {
  return {std::ranges::upper_bound(floats_, top, {}, &Placed::bottom_so_far), floats_.end()};
}

Band Floats::free_band(Band within, float top, float height) const {
  for (const Placed& placed : reaching_below(top)) {
    if (placed.rect.y >= top + std::max(height, kThinnestBand)) break;
    if (placed.rect.bottom() <= top) continue;
    if (placed.is_left) {
      within.left = std::max(within.left, placed.rect.right());
    } else {
      within.right = std::min(within.right, placed.rect.x);
    }
  }
  return within;
}

float Floats::next_bottom(float top) const {
  float next = bottom();
  for (const Placed& placed : reaching_below(top)) {
    if (placed.rect.y >= next) break;
    if (placed.rect.bottom() > top) next = std::min(next, placed.rect.bottom());
  }
  return next;
}

Point Floats::add(const Box& box, Band within, float top) {
  const Size size = box.margin_size();
  top = std::max({top, clearance(box.style->clear), floats_.empty() ? top : floats_.back().rect.y});
  Band band = free_band(within, top, size.height);
  while (band.width() < size.width && band != within) {
    top = next_bottom(top);
    band = free_band(within, top, size.height);
  }
  const bool is_left = box.style->float_ == style::Float::left;
  const Rect rect{is_left ? band.left : band.right - size.width, top, size.width,
                  std::max(size.height, 0.0F)};
  float& side_bottom = is_left ? left_bottom_ : right_bottom_;
  side_bottom = std::max(side_bottom, rect.bottom());
  floats_.push_back({rect, is_left, bottom()});
  return rect.origin();
}

Band FloatsBeside::free_band(float top, float height) const {
  const Band band = flow_.floats.free_band(shared_band(), top + flow_.origin.y, height);
  return band == shared_band() ? whole_ : Band{band.left - flow_.origin.x, band.right - flow_.origin.x};
}

void FloatsBeside::place(Box& box, float top) const {
  const Point corner = flow_.floats.add(box, shared_band(), top + flow_.origin.y) - flow_.origin;
  box.mutable_rect().x = corner.x + box.margin().left;
  box.mutable_rect().y = corner.y + box.margin().top;
}

}  // namespace bulkhead::layout
