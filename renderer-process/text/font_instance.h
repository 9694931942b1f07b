// A web font's file, set up for one weight, width and slant: by its variation axes, or by emboldening and
// slanting it where it has none. HarfBuzz shapes with it and Cairo draws it. It belongs to one thread.
#pragma once

#include <cairo.h>
#include <hb.h>

#include <memory>
#include <vector>

#include "renderer-process/text/font_collection.h"

namespace bulkhead::text {

class FontInstance {
 public:
  // The face has loaded.
  FontInstance(const DeclaredFace& face, const FontDescription& wanted);

  bool has_glyph_for(char32_t character) const;
  FontMetrics metrics(float size) const;
  display::Font drawable(float size) const;

  // Appends the glyphs of `run`, which is part of the UTF-8 `word`, starting at `x`. Gives where they end.
  double shape(std::string_view word, std::string_view run, bool is_right_to_left, FontIndex index, double x,
               std::vector<ShapedGlyph>& glyphs) const;

 private:
  std::vector<hb_variation_t> choose_variations(const FontDescription& wanted);
  void open_for_drawing(const std::vector<hb_variation_t>& variations, bool emboldens);

  std::shared_ptr<const FaceTraits> traits_;
  std::shared_ptr<const FontFile> file_;
  std::unique_ptr<hb_font_t, decltype(&hb_font_destroy)> shaper_;
  std::unique_ptr<cairo_font_face_t, decltype(&cairo_font_face_destroy)> drawn_{nullptr,
                                                                                cairo_font_face_destroy};
  std::vector<hb_feature_t> features_;
  bool is_slanted_ = false;
};

}  // namespace bulkhead::text
