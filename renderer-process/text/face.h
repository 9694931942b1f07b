// A list of families in one weight and style, at every size. Finding a face is slow, and Pango would do it
// again for each size, so text is shaped at one size and scaled. It belongs to a renderer's main thread.
#pragma once

#include <pango/pango.h>

#include "renderer-process/text/font.h"

namespace bulkhead::text {

class Face {
 public:
  // Descriptions that differ only in size, or in families that are not installed, give the same face.
  static std::shared_ptr<const Face> get(const FontDescription& description);

  // Ends Pango's font map, once no face is in use. The next face makes another.
  static void drop_font_map();

  Face(const std::string& families, int weight, bool is_italic);

  FontMetrics metrics(float size) const;
  display::Font primary_at(float size) const;

  // `primary` is from primary_at(size).
  ShapedText shape(std::string_view word, bool is_right_to_left, float size,
                   const display::Font& primary) const;

 private:
  template <typename T>
  using Owned = std::unique_ptr<T, void (*)(gpointer)>;

  GList* itemize(std::string_view text, bool is_right_to_left) const;

  Owned<PangoContext> context_;
  Owned<PangoFont> primary_{nullptr, g_object_unref};

  // Choosing fonts and scripts costs more than shaping does, so it is done once for all words in ASCII. Null
  // if the primary font does not have it all.
  std::unique_ptr<PangoItem, void (*)(PangoItem*)> ascii_{nullptr, pango_item_free};
};

}  // namespace bulkhead::text
