// Between a text field's characters and its pixels.

#include "renderer-process/layout/geometry.h"
#include "renderer-process/layout/inline/paragraph.h"
#include "renderer-process/text/segmentation.h"

namespace bulkhead::layout {
namespace {

// How far along a word a byte of it is.
float x_within(const Box& field, const PlacedWord& word, std::size_t offset) {
  const std::string_view before =
      std::string_view(field.paragraph->text).substr(word.offset, offset - word.offset);
  const auto shaped = field.style->font->shape(word.shaped ? before : "");
  return word.x + shaped->width + field.style->letter_spacing().px * static_cast<float>(shaped->glyph_count);
}

}  // namespace

Rect caret_rect(const Box& field, std::size_t offset) {
  Rect caret;
  for (const Fragment& line : field.children[0]->fragments) {
    for (const PlacedWord& word : line.words) {
      if (word.offset > offset) break;
      caret = {x_within(field, word, std::min<std::size_t>(offset, word.offset + word.length)),
               line.rect.y + field.content_shift, 1, line.rect.height};
    }
  }
  return caret;
}

std::size_t offset_nearest(const Box& field, Point point) {
  const std::vector<Fragment>& lines = field.children[0]->fragments;
  if (lines.empty()) return 0;
  const auto line = std::find_if(lines.begin(), lines.end() - 1, [&](const Fragment& each) {
    return point.y - field.content_shift < each.rect.bottom();
  });
  std::size_t nearest = 0;
  float least_distance = INFINITY;
  for (const PlacedWord& word : line->words) {
    for (std::size_t offset = word.offset; offset < word.offset + word.length; ++offset) {
      if (!text::starts_character(field.paragraph->text[offset])) continue;
      const float distance = std::abs(x_within(field, word, offset) - point.x);
      if (distance < least_distance) std::tie(nearest, least_distance) = std::pair(offset, distance);
    }
  }
  return nearest;
}

}  // namespace bulkhead::layout
