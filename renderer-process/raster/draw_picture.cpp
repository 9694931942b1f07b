#include <cmath>

#include "renderer-process/raster/draw.h"

namespace bulkhead::raster {
namespace {

// A size in the current coordinates, once the transforms in force have scaled it.
Size on_screen(cairo_t* context, Size size) {
  cairo_matrix_t matrix;
  ::cairo_get_matrix(context, &matrix);
  return {static_cast<float>(size.width * std::hypot(matrix.xx, matrix.yx)),
          static_cast<float>(size.height * std::hypot(matrix.xy, matrix.yy))};
}

}  // namespace

void draw_picture(cairo_t* context, const display::Picture& picture) {
  const Rect tile = snapped(picture.tile);
  const std::shared_ptr<const display::Bitmap> bitmap =
      picture.image->pixels_for(on_screen(context, tile.size()));
  if (!bitmap) return;
  const Size decoded{static_cast<float>(bitmap->width), static_cast<float>(bitmap->height)};
  const Owned<cairo_surface_t> surface = surface_over(bitmap->pixels.data(), decoded);
  const Owned<cairo_pattern_t> pattern(::cairo_pattern_create_for_surface(surface.get()));
  if (!stretch(pattern.get(), decoded, tile)) return;
  const bool shrinks = tile.width < decoded.width || tile.height < decoded.height;
  ::cairo_pattern_set_filter(pattern.get(), shrinks ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR);
  const SavedState saved(context);
  if (!picture.repeats) clip_to(context, {tile});
  fill_with(context, picture.shape, pattern.get(), picture.repeats);
}

}  // namespace bulkhead::raster
