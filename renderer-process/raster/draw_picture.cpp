#include "renderer-process/raster/draw.h"

namespace bulkhead::raster {

void draw_picture(cairo_t* context, const display::Picture& picture) {
  const Rect tile = snapped(picture.tile);
  const Size scale = scale_of(matrix_of(context));
  const std::shared_ptr<const display::Bitmap> bitmap =
      picture.image->pixels_for({tile.width * scale.width, tile.height * scale.height});
  if (!bitmap) return;
  const Size decoded{static_cast<float>(bitmap->width), static_cast<float>(bitmap->height)};
  const Owned<cairo_surface_t> surface = surface_over(bitmap->pixels.data(), decoded);
  const Owned<cairo_pattern_t> pattern(::cairo_pattern_create_for_surface(surface.get()));
  if (!stretch(pattern.get(), decoded, tile)) return;
  const bool shrinks = tile.width < decoded.width || tile.height < decoded.height;
  const cairo_filter_t enlarging = picture.is_pixelated ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR;
  ::cairo_pattern_set_filter(pattern.get(), shrinks ? CAIRO_FILTER_GOOD : enlarging);
  const SavedState saved(context);
  if (!picture.repeats) clip_to(context, {tile});
  fill_with(context, picture.shape, pattern.get(), picture.repeats);
}

}  // namespace bulkhead::raster
