// The glyphs of one word. They are measured in ems, so one shaping serves every font size.
#pragma once

#include <cstdint>
#include <span>

#include "common/geometry.h"

namespace bulkhead::text {

// Numbers the fonts of a face: its primary font, and then the fallback fonts that its words have needed.
using FontIndex = std::uint16_t;
inline constexpr FontIndex kPrimaryFont = 0;

struct ShapedGlyph {
  std::uint16_t index = 0;
  FontIndex font = kPrimaryFont;
  Point position;  // From the start of the word's baseline.
};

struct ShapedWord {
  std::span<const ShapedGlyph> glyphs;  // From left to right.
  float width = 0;
  bool uses_fallback = false;
};

}  // namespace bulkhead::text
