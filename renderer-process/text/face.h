// A list of families in one weight and style, at every size. Finding a face is slow, so text is shaped at one
// size and scaled. It belongs to the thread that asked for it.
#pragma once

#include "renderer-process/text/font.h"

namespace bulkhead::text {

class Face {
 public:
  Face();
  Face(const Face&) = delete;
  virtual ~Face() = default;

  // Unique among all the faces that this process has made.
  std::uint32_t id() const { return id_; }

  virtual FontMetrics metrics(FontIndex font, float size) const = 0;
  virtual display::Font drawable(FontIndex font, float size) const = 0;

  // The result points into `glyphs`, which starts empty. The word is WTF-8: it may hold lone surrogates and
  // control characters.
  virtual ShapedWord shape(std::string_view word, bool is_right_to_left,
                           std::vector<ShapedGlyph>& glyphs) = 0;

 private:
  std::uint32_t id_;
};

// `font` is at that size, or null.
FontMetrics measure(const display::Font& font, float size);

}  // namespace bulkhead::text
