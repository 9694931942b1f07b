#include "renderer-process/text/face.h"

#include <cairo-ft.h>

#include <algorithm>
#include <atomic>
#include <cmath>

// After cairo-ft.h, which defines the name.
#include FT_TRUETYPE_TABLES_H

namespace bulkhead::text {
namespace {

// Of the ascent, as in Chromium.
constexpr float kUsualHangingShare = 0.8F;

std::atomic<std::uint32_t> faces_made = 0;

}  // namespace

Face::Face() : id_(++faces_made) {}

FontMetrics measure(const display::Font& font, float size) {
  FT_Face face = font ? cairo_ft_scaled_font_lock_face(font.get()) : nullptr;
  if (face == nullptr) return {.ascent = std::round(size)};

  const auto pixels = [&](FT_Pos units) {
    return static_cast<float>(units) * size / std::max<float>(face->units_per_EM, 1);
  };
  const auto* os2 = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face, FT_SFNT_OS2));
  FontMetrics metrics{.ascent = std::round(pixels(face->ascender)),
                      .descent = std::round(pixels(-face->descender)),
                      .line_gap = std::round(pixels(face->height - face->ascender + face->descender)),
                      .average_width = os2 == nullptr ? size / 2 : pixels(os2->xAvgCharWidth),
                      .widest = pixels(face->bbox.xMax - face->bbox.xMin)};
  const bool has_typographic = os2 != nullptr && os2->sTypoAscender > 0 && os2->sTypoDescender <= 0;
  const float above = pixels(has_typographic ? os2->sTypoAscender : face->ascender);
  const float below = pixels(-(has_typographic ? os2->sTypoDescender : face->descender));
  metrics.em_ascent = above + below > 0 ? size * above / (above + below) : size;
  metrics.hanging_baseline = metrics.ascent * kUsualHangingShare;
  metrics.ideographic_baseline = -metrics.descent;
  cairo_ft_scaled_font_unlock_face(font.get());

  cairo_text_extents_t x{};
  cairo_scaled_font_text_extents(font.get(), "x", &x);
  metrics.x_height = static_cast<float>(-x.y_bearing);
  return metrics;
}

}  // namespace bulkhead::text
