#include "renderer-process/layout/inline/caret.h"

#include "renderer-process/layout/inline/shown_text.h"
#include "renderer-process/text/segmentation.h"

namespace bulkhead::layout {
namespace {

// How far along its line a byte of a word is. `shown` is all of the field's text.
float x_within(const Box& field, std::string_view shown, const PlacedWord& word, std::size_t offset) {
  const std::string_view before = shown.substr(word.offset, offset - word.offset);
  if (before.starts_with('\t') || before.starts_with('\n')) return word.x;
  text::Font& font = *field.style->font;
  const text::ShapedWord shaped = font.shape(before);
  return word.x + shaped.width * font.size() +
         field.style->letter_spacing().px * static_cast<float>(shaped.glyphs.size());
}

}  // namespace

Rect caret_rect(const Box& field, std::size_t offset) {
  const Box& text = *field.first_child();
  const Fragment* line = nullptr;
  const PlacedWord* word = nullptr;
  for (const Fragment& fragment : text.fragments()) {
    for (const PlacedWord& each : text.words_of(fragment)) {
      if (each.offset <= offset) std::tie(line, word) = std::pair(&fragment, &each);
    }
  }
  if (word == nullptr) return {};
  std::string storage;
  return {x_within(field, shown_text(text, storage), *word,
                   std::min<std::size_t>(offset, word->offset + word->length)),
          line->rect.y + field.content_shift(), 1, line->rect.height};
}

std::size_t offset_nearest(const Box& field, Point point) {
  const Box& text = *field.first_child();
  const std::span<const Fragment> lines = text.fragments();
  if (lines.empty()) return 0;
  const auto line = std::find_if(lines.begin(), lines.end() - 1, [&](const Fragment& each) {
    return point.y - field.content_shift() < each.rect.bottom();
  });
  std::string storage;
  const std::string_view shown = shown_text(text, storage);
  std::size_t nearest = 0;
  float least_distance = INFINITY;
  for (const PlacedWord& word : text.words_of(*line)) {
    for (std::size_t offset = word.offset; offset < word.offset + word.length; ++offset) {
      if (!text::starts_character(shown[offset])) continue;
      const float distance = std::abs(x_within(field, shown, word, offset) - point.x);
      if (distance < least_distance) std::tie(nearest, least_distance) = std::pair(offset, distance);
    }
  }
  return nearest;
}

}  // namespace bulkhead::layout
