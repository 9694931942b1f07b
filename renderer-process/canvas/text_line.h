// One string, shaped for a canvas. Its origin is at the left end of its alphabetic baseline:
// https://html.spec.whatwg.org/multipage/canvas.html#text-preparation-algorithm. It belongs to one thread.
#pragma once

#include <cairo.h>

#include <string>
#include <vector>

#include "renderer-process/path/path.h"
#include "renderer-process/text/font.h"

namespace bulkhead::canvas {

// Which letters become small capitals. They are capitals of a smaller size, whatever the font offers.
enum class SmallCaps { none, lower_case, upper_case, all };

struct TextOptions {
  text::FontDescription font;
  SmallCaps small_caps = SmallCaps::none;
  bool is_right_to_left = false;
  float letter_spacing = 0;
  float word_spacing = 0;
};

class TextLine {
 public:
  TextLine(std::string text, const TextOptions& options);

  double width() const { return width_; }
  float font_size() const { return font_->size(); }
  const text::FontMetrics& metrics() const { return font_->metrics(); }
  Rect ink_bounds() const;

  path::Path outline() const;

  // Draws with the context's source. `to_device` only moves the text, and scales it evenly.
  void show(cairo_t* context, const Affine& to_device) const;

 private:
  struct Run {
    display::Font font;
    std::vector<cairo_glyph_t> glyphs;
  };

  void add_run(std::string_view text, bool is_right_to_left, const TextOptions& options);
  void add_word(std::string_view word, bool is_right_to_left, const TextOptions& options);
  void add_glyphs(text::Font& font, std::string_view word, bool is_right_to_left, float letter_spacing);

  std::shared_ptr<text::Font> font_;
  std::vector<Run> runs_;
  double width_ = 0;
};

}  // namespace bulkhead::canvas
