#include "browser-process/views/blending.h"

#include <pixman.h>

#include <cmath>
#include <memory>

namespace bulkhead {
namespace {

using PixmanImage = std::unique_ptr<pixman_image_t, decltype(&::pixman_image_unref)>;

struct PixelBox {
  explicit PixelBox(const Rect& area)
      : x(static_cast<int>(std::lround(area.x))),
        y(static_cast<int>(std::lround(area.y))),
        width(static_cast<int>(std::lround(area.right())) - x),
        height(static_cast<int>(std::lround(area.bottom())) - y) {}

  int x;
  int y;
  int width;
  int height;
};

PixmanImage image_of(const PixelSpan& span) {
  const int stride_bytes = span.stride * static_cast<int>(sizeof *span.pixels);
  return {::pixman_image_create_bits(PIXMAN_a8r8g8b8, span.width, span.height, span.pixels, stride_bytes),
          ::pixman_image_unref};
}

PixmanImage mask_for(float opacity) {
  const pixman_color_t color{.alpha = static_cast<std::uint16_t>(opacity * 0xFFFF)};
  return {opacity < 1 ? ::pixman_image_create_solid_fill(&color) : nullptr, ::pixman_image_unref};
}

}  // namespace

void fill(const PixelSpan& target, const Rect& area, std::uint32_t color) {
  if (area.is_empty()) return;
  const PixelBox box(area);
  ::pixman_fill(target.pixels, target.stride, 32, box.x, box.y, box.width, box.height, color);
}

void copy(const PixelSpan& target, const PixelSpan& source) {
  for (std::ptrdiff_t row = 0; row < source.height; ++row) {
    std::copy_n(source.pixels + row * source.stride, source.width, target.pixels + row * target.stride);
  }
}

void blend(const PixelSpan& target, const Rect& area, const PixelSpan& source, const Affine& source_to_target,
           float opacity) {
  const std::optional<Affine> back = source_to_target.inverse();
  const PixmanImage from = image_of(source);
  const PixmanImage to = image_of(target);
  if (area.is_empty() || !back || !from || !to) return;

  const pixman_f_transform exact{{{back->a, back->c, back->e}, {back->b, back->d, back->f}, {0, 0, 1}}};
  pixman_transform_t transform;
  if (::pixman_transform_from_pixman_f_transform(&transform, &exact) == 0) return;
  const PixelBox box(area);
  int source_x = box.x;
  int source_y = box.y;
  if (back->is_translation()) {
    source_x += static_cast<int>(std::lround(back->e));
    source_y += static_cast<int>(std::lround(back->f));
  } else {
    ::pixman_image_set_transform(from.get(), &transform);
    ::pixman_image_set_filter(from.get(), PIXMAN_FILTER_BILINEAR, nullptr, 0);
  }
  ::pixman_image_composite32(PIXMAN_OP_OVER, from.get(), mask_for(opacity).get(), to.get(), source_x,
                             source_y, 0, 0, box.x, box.y, box.width, box.height);
}

}  // namespace bulkhead
