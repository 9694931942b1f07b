#include <algorithm>
#include <cmath>
#include <vector>

#include "renderer-process/raster/blur.h"
#include "renderer-process/raster/draw.h"

namespace bulkhead::raster {
namespace {

// FreeType fails on a font that is scaled far beyond these, in pixels, and Cairo then draws nothing more.
constexpr float kSmallestGlyphs = 1e-3F;
constexpr float kLargestGlyphs = 30'000;

bool has_drawable_size(cairo_t* context, cairo_scaled_font_t* font) {
  cairo_matrix_t em;
  ::cairo_scaled_font_get_font_matrix(font, &em);
  const Size size = scale_of(matrix_of(context) * Affine{em.xx, em.yx, em.xy, em.yy});
  return std::min(size.width, size.height) > kSmallestGlyphs &&
         std::max(size.width, size.height) < kLargestGlyphs;
}

// Gives the run's font and glyphs to one of Cairo's functions.
void use_glyphs(cairo_t* context, const display::GlyphRun& run,
                void (*use)(cairo_t*, const cairo_glyph_t*, int)) {
  if (!run.font || ::cairo_scaled_font_status(run.font.get()) != CAIRO_STATUS_SUCCESS) return;
  if (!has_drawable_size(context, run.font.get())) return;
  std::vector<cairo_glyph_t> glyphs;
  glyphs.reserve(run.glyphs.size());
  for (const display::Glyph& glyph : run.glyphs) {
    glyphs.push_back(
        {glyph.index, run.origin.x + glyph.position.x, std::round(run.origin.y) + glyph.position.y});
  }
  ::cairo_set_scaled_font(context, run.font.get());
  use(context, glyphs.data(), static_cast<int>(glyphs.size()));
}

}  // namespace

void add_outlines(cairo_t* context, const display::GlyphRun& run) {
  use_glyphs(context, run, ::cairo_glyph_path);
}

void draw_glyphs(cairo_t* context, const display::GlyphRun& run) {
  set_color(context, run.color);
  use_glyphs(context, run, ::cairo_show_glyphs);
}

void draw_text_shadow(cairo_t* context, const display::TextShadow& shadow) {
  const Affine matrix = matrix_of(context);
  const float deviation = shadow.blur / 2 * scale_of(matrix).width;
  const SavedState saved(context);
  set_matrix(context, {});
  const Rect needed = visible_area(context).outset(static_cast<float>(blur_reach(deviation)));
  const Offscreen mask(enclosing(needed.intersection(matrix.map(shadow.bounds))), CAIRO_FORMAT_A8);
  if (!mask.has_pixels()) return;
  set_matrix(mask.context(), matrix);
  use_glyphs(mask.context(), shadow.run, ::cairo_show_glyphs);
  blur(mask.surface(), deviation, deviation);
  set_color(context, shadow.run.color);
  ::cairo_mask_surface(context, mask.surface(), 0, 0);
}

}  // namespace bulkhead::raster
