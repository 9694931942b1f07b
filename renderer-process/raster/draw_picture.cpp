#include "renderer-process/raster/draw.h"

namespace bulkhead::raster {

void draw_picture(cairo_t* context, const display::Picture& picture) {
  if (!picture.bitmap || picture.bitmap->pixels.empty()) return;
  const Size natural{static_cast<float>(picture.bitmap->width), static_cast<float>(picture.bitmap->height)};
  const Owned<cairo_surface_t> surface = surface_over(picture.bitmap->pixels.data(), natural);
  const Owned<cairo_pattern_t> pattern(::cairo_pattern_create_for_surface(surface.get()));
  const Rect tile = snapped(picture.tile);
  if (!stretch(pattern.get(), natural, tile)) return;
  const bool shrinks = tile.width < natural.width || tile.height < natural.height;
  ::cairo_pattern_set_filter(pattern.get(), shrinks ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR);
  const SavedState saved(context);
  if (!picture.repeats) clip_to(context, {tile});
  fill_with(context, picture.shape, pattern.get(), picture.repeats);
}

}  // namespace bulkhead::raster
