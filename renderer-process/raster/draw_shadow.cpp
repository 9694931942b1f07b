// https://drafts.csswg.org/css-backgrounds/#shadow-blur
#include <cmath>
#include <vector>

#include "renderer-process/raster/draw.h"

namespace bulkhead::raster {
namespace {

// These bound the work for one tile. Past them a shadow is sharper than it should be.
constexpr float kLargestBlur = 250;
constexpr float kMostMaskPixels = static_cast<float>(4 << 20);

// Three box blurs come within a few percent of a Gaussian one.
constexpr int kBlurPasses = 3;

// Averages each of `count` values, `step` apart, with `radius` on either side.
void box_blur(std::uint8_t* values, std::ptrdiff_t count, std::ptrdiff_t step, std::ptrdiff_t radius,
              std::vector<int>& sums) {
  sums.resize(count + 1);
  int* const totals = sums.data();
  for (std::ptrdiff_t index = 0; index < count; ++index) {
    totals[index + 1] = totals[index] + values[index * step];
  }
  for (std::ptrdiff_t index = radius; index < count - radius; ++index) {
    const int sum = totals[index + radius + 1] - totals[index - radius];
    values[index * step] = static_cast<std::uint8_t>((sum + radius) / (2 * radius + 1));
  }
}

void blur(cairo_surface_t* mask, int radius) {
  ::cairo_surface_flush(mask);
  std::uint8_t* const values = ::cairo_image_surface_get_data(mask);
  const std::ptrdiff_t width = ::cairo_image_surface_get_width(mask);
  const std::ptrdiff_t height = ::cairo_image_surface_get_height(mask);
  const std::ptrdiff_t stride = ::cairo_image_surface_get_stride(mask);
  std::vector<int> sums;
  for (int pass = 0; pass < kBlurPasses; ++pass) {
    for (std::ptrdiff_t row = 0; row < height; ++row) {
      box_blur(values + row * stride, width, 1, radius, sums);
    }
    for (std::ptrdiff_t column = 0; column < width; ++column) {
      box_blur(values + column, height, stride, radius, sums);
    }
  }
  ::cairo_surface_mark_dirty(mask);
}

void fill_silhouette(cairo_t* context, const display::Shadow& shadow) {
  const float inwards = shadow.is_inset ? shadow.spread : -shadow.spread;
  display::RoundedRect shape = shadow.box.inset({inwards, inwards, inwards, inwards});
  shape.rect = snapped(shape.rect.moved(shadow.offset));
  if (shadow.is_inset) add_shape(context, {visible_area(context).united(shape.rect)});
  add_shape(context, shape);
  ::cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD);
  ::cairo_fill(context);
}

}  // namespace

void draw_shadow(cairo_t* context, const display::Shadow& shadow) {
  const SavedState saved(context);
  const display::RoundedRect box = snapped(shadow.box);
  const float length = std::min(shadow.blur, kLargestBlur);
  if (!shadow.is_inset) {
    add_shape(context,
              {box.rect.moved(shadow.offset).outset(2 * length + shadow.spread + 1).united(box.rect)});
    ::cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD);
  }
  clip_to(context, box);
  set_color(context, shadow.color);

  const auto radius = static_cast<int>(std::lround(length / 2));
  const Rect visible = enclosing(visible_area(context));
  const Rect area = visible.outset(static_cast<float>(kBlurPasses * radius));
  if (visible.is_empty()) return;
  if (radius <= 0 || !(area.width * area.height < kMostMaskPixels)) return fill_silhouette(context, shadow);

  const Owned<cairo_surface_t> mask(::cairo_image_surface_create(
      CAIRO_FORMAT_A8, static_cast<int>(area.width), static_cast<int>(area.height)));
  if (::cairo_surface_status(mask.get()) != CAIRO_STATUS_SUCCESS) return;
  const Owned<cairo_t> onto_mask(::cairo_create(mask.get()));
  ::cairo_translate(onto_mask.get(), -area.x, -area.y);
  fill_silhouette(onto_mask.get(), shadow);
  blur(mask.get(), radius);
  ::cairo_mask_surface(context, mask.get(), area.x, area.y);
}

}  // namespace bulkhead::raster
