// https://drafts.csswg.org/css-backgrounds/#shadow-blur

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "renderer-process/raster/blur.h"
#include "renderer-process/raster/draw.h"

namespace bulkhead::raster {
namespace {

// This bounds the work for one tile. Past it a shadow is sharper than it should be.
constexpr float kMostMaskPixels = static_cast<float>(4 << 20);

// A shadow is the same all along the straight middle of a side. So it is blurred with that stretch left out,
// and the row or column at the seam is then repeated.
struct Seam {
  static Seam between(float start, float end) {
    const float at = std::ceil(start);
    return {at, std::max(std::floor(end) - at - 1, 0.0F)};
  }

  // Where a pixel of the whole shadow is in the shortened one.
  float shortened(float place) const { return place <= at ? place : std::max(place - left_out, at); }

  float at = 0;
  float left_out = 0;
};

display::RoundedRect silhouette_of(const display::Shadow& shadow) {
  const float inwards = shadow.is_inset ? shadow.spread : -shadow.spread;
  display::RoundedRect shape = shadow.box.inset({inwards, inwards, inwards, inwards});
  shape.rect = snapped(shape.rect.moved(shadow.offset));
  return shape;
}

void fill_silhouette(cairo_t* context, const display::RoundedRect& shape, bool is_inset) {
  if (is_inset) add_shape(context, {visible_area(context).united(shape.rect)});
  add_shape(context, shape);
  ::cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD);
  ::cairo_fill(context);
}

void expand(const Offscreen& shortened, const Offscreen& whole, Seam across, Seam down) {
  const auto row_of = [](const Offscreen& mask, float y) {
    return ::cairo_image_surface_get_data(mask.surface()) +
           static_cast<std::ptrdiff_t>(y - mask.area().y) * ::cairo_image_surface_get_stride(mask.surface());
  };
  const Rect& area = whole.area();
  const auto width = static_cast<std::ptrdiff_t>(area.width);
  const auto before = static_cast<std::ptrdiff_t>(std::clamp(across.at - area.x, 0.0F, area.width));
  const auto after =
      static_cast<std::ptrdiff_t>(std::clamp(across.at + across.left_out - area.x, 0.0F, area.width));
  const auto first = static_cast<std::ptrdiff_t>(across.shortened(area.x) - shortened.area().x);
  ::cairo_surface_flush(whole.surface());
  for (int row = 0; row < static_cast<int>(area.height); ++row) {
    const float y = area.y + static_cast<float>(row);
    const unsigned char* from = row_of(shortened, down.shortened(y)) + first;
    unsigned char* to = row_of(whole, y);
    std::copy_n(from, before, to);
    std::fill(to + before, to + after, from[before]);
    std::copy_n(from + before, width - after, to + after);
  }
  ::cairo_surface_mark_dirty(whole.surface());
}

// False if the mask would be too large.
bool draw_blurred(cairo_t* context, const display::Shadow& shadow, const Rect& visible, float reach) {
  display::RoundedRect shape = silhouette_of(shadow);
  const auto& [top_left, top_right, bottom_right, bottom_left] = shape.radii;
  const Seam across =
      Seam::between(shape.rect.x + std::max(top_left.width, bottom_left.width) + reach,
                    shape.rect.right() - std::max(top_right.width, bottom_right.width) - reach);
  const Seam down =
      Seam::between(shape.rect.y + std::max(top_left.height, top_right.height) + reach,
                    shape.rect.bottom() - std::max(bottom_left.height, bottom_right.height) - reach);
  shape.rect.width -= across.left_out;
  shape.rect.height -= down.left_out;
  // Beyond this, a float skips whole pixels.
  constexpr float kFarthest = 1 << 23;
  if (!(visible.outset(reach).width * visible.outset(reach).height < kMostMaskPixels) ||
      visible.intersection(Rect().outset(kFarthest)) != visible ||
      !(across.left_out + down.left_out < kFarthest))
    return false;

  const Offscreen shortened(
      Rect::between(across.shortened(visible.x), down.shortened(visible.y),
                    across.shortened(visible.right()) + 1, down.shortened(visible.bottom()) + 1)
          .outset(reach),
      CAIRO_FORMAT_A8);
  const Offscreen whole(visible, CAIRO_FORMAT_A8);
  if (!shortened.has_pixels() || !whole.has_pixels()) return false;
  fill_silhouette(shortened.context(), shape, shadow.is_inset);
  blur(shortened.surface(), shadow.blur / 2, shadow.blur / 2);
  expand(shortened, whole, across, down);
  ::cairo_mask_surface(context, whole.surface(), 0, 0);
  return true;
}

}  // namespace

void draw_shadow(cairo_t* context, const display::Shadow& shadow) {
  const SavedState saved(context);
  const display::RoundedRect box = snapped(shadow.box);
  const auto reach = static_cast<float>(blur_reach(shadow.blur / 2));
  if (!shadow.is_inset) {
    add_shape(context, {box.rect.moved(shadow.offset).outset(reach + shadow.spread + 1).united(box.rect)});
    ::cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD);
  }
  clip_to(context, box);
  set_color(context, shadow.color);

  const Rect visible = enclosing(visible_area(context));
  if (visible.is_empty() || (reach > 0 && draw_blurred(context, shadow, visible, reach))) return;
  fill_silhouette(context, silhouette_of(shadow), shadow.is_inset);
}

}  // namespace bulkhead::raster
