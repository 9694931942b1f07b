// The measures and the glyphs of one run of text.

#include <algorithm>

#include "renderer-process/dom/direction.h"
#include "renderer-process/svg/text_layout.h"

namespace bulkhead::svg {
namespace {

// Words are shaped one by one, as in CSS's layout, and so share its cache.
std::vector<std::string_view> words_and_spaces(std::string_view text) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, std::max<std::size_t>(text.find(' '), 1)));
    text.remove_prefix(pieces.back().size());
  }
  return pieces;
}

float advance_of_word(const TextRun& run, std::string_view word, const text::ShapedWord& shaped) {
  return shaped.width * run.style->font->size() + run.spacing * static_cast<float>(shaped.glyphs.size()) +
         (word == " " ? run.style->word_spacing().px : 0);
}

}  // namespace

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  while (!text.empty()) {
    const auto* next =
        std::find_if(text.begin() + 1, text.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
    text.remove_prefix(characters.emplace_back(text.begin(), next).size());
  }
  return characters;
}

text::FontMetrics TextRun::metrics() const {
  // A font's metrics are whole pixels, which will not do for a tiny font that a viewBox enlarges.
  constexpr float kSmallestMeasuredSize = 8;
  constexpr float kReferenceSize = 256;
  text::Font& font = *style->font;
  if (font.size() >= kSmallestMeasuredSize) return font.metrics();
  text::FontDescription description = font.description();
  description.size = kReferenceSize;
  const text::FontMetrics large = text::Font::get(description)->metrics();
  const float scale = font.size() / kReferenceSize;
  return {
      .ascent = large.ascent * scale, .descent = large.descent * scale, .x_height = large.x_height * scale};
}

float TextRun::advance_of(std::string_view part) const {
  float sum = 0;
  for (const std::string_view word : words_and_spaces(part)) {
    sum += advance_of_word(*this, word, style->font->shape(word, dom::starts_right_to_left(word)));
  }
  return sum;
}

Rect TextRun::box() const {
  const text::FontMetrics font = metrics();
  return {0, -font.ascent, advance, font.ascent + font.descent};
}

std::vector<display::GlyphRun> TextRun::glyphs(Point start) const {
  text::Font& font = *style->font;
  std::vector<std::string_view> words = words_and_spaces(text);
  if (dom::starts_right_to_left(text)) std::ranges::reverse(words);
  std::vector<display::GlyphRun> runs;
  for (const std::string_view word : words) {
    const text::ShapedWord shaped = font.shape(word, dom::starts_right_to_left(word));
    Point pen = start;
    for (const text::ShapedGlyph& glyph : shaped.glyphs) {
      const display::Font& drawable = font.drawable(glyph.font);
      if (runs.empty() || runs.back().font != drawable) runs.push_back({drawable});
      runs.back().glyphs.push_back(
          {glyph.index, pen + Point{glyph.position.x * font.size(), glyph.position.y * font.size()}});
      pen.x += spacing;
    }
    start.x += advance_of_word(*this, word, shaped);
  }
  return runs;
}

}  // namespace bulkhead::svg
