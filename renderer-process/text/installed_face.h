// A face whose fonts are all the system's, which Pango finds and shapes with.
#pragma once

#include <pango/pango.h>

#include "renderer-process/text/face.h"

namespace bulkhead::text {

class InstalledFace final : public Face {
 public:
  // Descriptions that differ only in size, or in families that are not installed, give the same face.
  static std::shared_ptr<InstalledFace> get(const FontDescription& description);

  // Ends Pango's font map, once no face is in use. The next face makes another.
  static void drop_font_map();

  static bool has_family(const std::string& name);

  InstalledFace(const std::string& families, const FontDescription& description);

  // In its primary font.
  bool has_glyph_for(char32_t character) const;

  FontMetrics metrics(FontIndex font, float size) const override;
  display::Font drawable(FontIndex font, float size) const override;
  ShapedWord shape(std::string_view word, bool is_right_to_left, std::vector<ShapedGlyph>& glyphs) override;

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

  Owned<PangoContext> context_;
  std::unique_ptr<PangoAttrList, void (*)(PangoAttrList*)> features_{nullptr, pango_attr_list_unref};
  std::vector<Owned<PangoFont>> fonts_;  // By FontIndex. The primary font is null if none is installed.

  // Choosing fonts and scripts costs more than shaping does, so it is done once for all words in ASCII. Null
  // if the primary font lacks an ASCII character.
  std::unique_ptr<PangoItem, void (*)(PangoItem*)> ascii_{nullptr, pango_item_free};
};

}  // namespace bulkhead::text
