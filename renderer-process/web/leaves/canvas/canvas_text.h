// The part of a 2D context's state that is for text:
// https://html.spec.whatwg.org/multipage/canvas.html#text-styles. It is a plain value.
#pragma once

#include <string>

#include "renderer-process/web/leaves/fonts/css_font.h"

namespace bulkhead::web {

struct TextStyle {
  enum class Align { start, end, left, right, center };
  enum class Baseline { top, hanging, middle, alphabetic, ideographic, bottom };
  enum class Direction { ltr, rtl, inherit };
  enum class Kerning { auto_, normal, none };
  enum class Caps { normal, small, all_small, petite, all_petite, unicase, titling };
  enum class Rendering { auto_, speed, legibility, precision };

  CssFont font;  // Without the document's web fonts, which may change before it is used.
  Align align = Align::start;
  Baseline baseline = Baseline::alphabetic;
  Direction direction = Direction::inherit;
  Kerning kerning = Kerning::auto_;
  Caps caps = Caps::normal;
  Rendering rendering = Rendering::auto_;

  // CSS lengths, which may be relative to the font.
  std::string letter_spacing = "0px";
  std::string word_spacing = "0px";
};

}  // namespace bulkhead::web
