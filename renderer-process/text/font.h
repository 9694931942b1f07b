// Fonts, and the shaping of words into glyphs, which belong to the thread that asked for them.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/display/drawing.h"
#include "renderer-process/text/shaped_word.h"

namespace bulkhead::text {

class FontCollection;

// CSS's names for a font's width, in percent and in Pango's order.
inline constexpr float kNormalStretch = 100;
inline constexpr std::array<std::pair<std::string_view, float>, 9> kStretches{{{"ultra-condensed", 50},
                                                                               {"extra-condensed", 62.5},
                                                                               {"condensed", 75},
                                                                               {"semi-condensed", 87.5},
                                                                               {"normal", kNormalStretch},
                                                                               {"semi-expanded", 112.5},
                                                                               {"expanded", 125},
                                                                               {"extra-expanded", 150},
                                                                               {"ultra-expanded", 200}}};

struct FontDescription {
  std::vector<std::string> families;  // In order of preference. CSS's generic names are understood.
  float size = 0;
  int weight = 400;
  bool is_italic = false;
  float stretch = kNormalStretch;
  std::string features;                             // OpenType's, as in "liga=0,tnum=1".
  std::string variations;                           // A variable font's axes, as in "wght=650,FILL=1".
  std::shared_ptr<const FontCollection> web_fonts;  // Null if the document has none.

  auto operator<=>(const FontDescription&) const = default;
};

// In pixels. The ascent, the descent and the line gap are whole numbers, as in Chromium.
struct FontMetrics {
  float ascent = 0;
  float descent = 0;
  float line_gap = 0;
  float x_height = 0;
  float average_width = 0;
  float widest = 0;

  // Heights above the alphabetic baseline, for canvas. The first is that of the top of the em square.
  float em_ascent = 0;
  float hanging_baseline = 0;
  float ideographic_baseline = 0;

  float line_spacing() const { return ascent + descent + line_gap; }
};

class Face;

class Font {
 public:
  // The same description gives the same font. Nothing is loaded until it is measured or used.
  static std::shared_ptr<Font> get(const FontDescription& description);

  // Forgets the fonts that have web fonts and are no longer in use, so that their files are freed.
  static void drop_unused_web_fonts();

  explicit Font(FontDescription description);

  const FontDescription& description() const { return description_; }
  bool names_web_font() const;
  float size() const { return description_.size; }
  const FontMetrics& metrics(FontIndex font = kPrimaryFont) { return sized(font).metrics; }
  const display::Font& drawable(FontIndex font) { return sized(font).drawable; }

  // Words recur, so each is shaped once. The price is that nothing kerns across a space. The result is in
  // ems, and its glyphs are valid until any font shapes another word.
  ShapedWord shape(std::string_view word, bool is_right_to_left = false);
  float width_of(std::string_view word) { return shape(word).width * size(); }

  // Lets go of Pango's objects until they are next needed.
  void unload();

 private:
  // One of the face's fonts, at this size.
  struct Sized {
    FontMetrics metrics;
    display::Font drawable;
  };

  Face& face();
  const Sized& sized(FontIndex font) {
    return font < sized_.size() && sized_[font] ? *sized_[font] : load(font);
  }
  const Sized& load(FontIndex font);

  FontDescription description_;
  std::shared_ptr<Face> face_;
  std::vector<std::unique_ptr<Sized>> sized_;  // By FontIndex.
};

// For the zygote: reads the system's font configuration, which the sandbox hides, and opens the common faces
// so that renderers share them. The threads that it starts will end by themselves.
void warm_up_fonts();
// Opens the faces that fewer pages use, which the first page should not have to wait for.
void warm_up_more_fonts();

}  // namespace bulkhead::text
