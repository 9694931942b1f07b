// A list of families in one weight and style, at every size. Finding a face is slow, and Pango would do it
// again for each size, so text is shaped at one size and scaled. It belongs to a renderer's main thread.
#pragma once

#include <pango/pango.h>

#include "renderer-process/text/font.h"

namespace bulkhead::text {

class Face {
 public:
  // Descriptions that differ only in size, or in families that are not installed, give the same face.
  static std::shared_ptr<Face> get(const FontDescription& description);

  // Ends Pango's font map, once no face is in use. The next face makes another.
  static void drop_font_map();

  Face(const std::string& families, int weight, bool is_italic);

  // Unique among all the faces that this process has made.
  std::uint32_t id() const { return id_; }

  FontMetrics metrics(FontIndex font, float size) const;
  display::Font drawable(FontIndex font, float size) const;

  // The result points into `glyphs`. The word is WTF-8: it may hold lone surrogates and control characters.
  ShapedWord shape(std::string_view word, bool is_right_to_left, std::vector<ShapedGlyph>& glyphs);

 private:
  template <typename T>
  using Owned = std::unique_ptr<T, void (*)(gpointer)>;

  // A word, so far.
  struct Shaping {
    std::vector<ShapedGlyph>& glyphs;
    double width = 0;
  };

  PangoFont* primary() const { return fonts_[kPrimaryFont].get(); }
  FontIndex index_of(PangoFont* font);
  void add_text(Shaping& shaping, std::string_view text, bool is_right_to_left);
  void add_item(Shaping& shaping, std::string_view text, const PangoItem& item);
  void add_missing_glyph(Shaping& shaping) const;
  GList* itemize(std::string_view text, bool is_right_to_left) const;

  std::uint32_t id_;
  Owned<PangoContext> context_;
  std::vector<Owned<PangoFont>> fonts_;  // By FontIndex. The primary font is null if none is installed.

  // Choosing fonts and scripts costs more than shaping does, so it is done once for all words in ASCII. Null
  // if the primary font lacks an ASCII character.
  std::unique_ptr<PangoItem, void (*)(PangoItem*)> ascii_{nullptr, pango_item_free};
};

}  // namespace bulkhead::text
