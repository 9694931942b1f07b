// Fonts, and the shaping of words into glyphs, through Pango. They belong to a renderer's main thread.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "renderer-process/display/drawing.h"

namespace bulkhead::text {

struct FontDescription {
  std::vector<std::string> families;  // In order of preference. CSS's generic names are understood.
  float size = 0;
  int weight = 400;
  bool is_italic = false;

  auto operator<=>(const FontDescription&) const = default;
};

// Those of the first family that is installed. The vertical ones are whole pixels, as in Chromium.
struct FontMetrics {
  float ascent = 0;
  float descent = 0;
  float line_gap = 0;
  float x_height = 0;
  float average_width = 0;
  float widest = 0;

  float line_spacing() const { return ascent + descent + line_gap; }
};

struct ShapedText {
  struct Run {
    display::Font font;
    std::vector<display::Glyph> glyphs;  // From left to right.
  };

  std::vector<Run> runs;  // More than one if some characters needed a fallback font.
  float width = 0;
  std::size_t glyph_count = 0;
  std::vector<FontMetrics> fallbacks;  // They can make a line taller.
};

class Face;

class Font {
 public:
  // The same description gives the same font. Nothing is loaded until it is measured or used.
  static std::shared_ptr<Font> get(const FontDescription& description);

  explicit Font(FontDescription description);

  const FontMetrics& metrics();

  // Words recur, so each is shaped once. The price is that nothing kerns across a space.
  std::shared_ptr<const ShapedText> shape(std::string_view word, bool is_right_to_left = false);

  // Lets go of Pango's objects until they are next needed. The shaped words stay.
  void unload();

 private:
  const Face& face();

  FontDescription description_;
  std::shared_ptr<const Face> face_;
  display::Font primary_;  // The face's first font, at this size.
  std::optional<FontMetrics> metrics_;
  std::array<std::unordered_map<std::string, std::shared_ptr<const ShapedText>>, 2> words_by_direction_;
};

// For the zygote: reads the system's font configuration, which the sandbox hides, and opens the common faces
// so that renderers share them. The threads that it starts will end by themselves.
void warm_up_fonts();

}  // namespace bulkhead::text
