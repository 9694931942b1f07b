#include "renderer-process/layout/inline/shown_text.h"

#include "renderer-process/text/segmentation.h"

namespace bulkhead::layout {
namespace {

std::string_view transformed(const Box& box, std::string& storage) {
  switch (box.style->text_transform) {
    case style::TextTransform::uppercase:
      return storage = text::to_upper_case(box.source_text());
    case style::TextTransform::lowercase:
      return storage = text::to_lower_case(box.source_text());
    case style::TextTransform::capitalize:
      return storage = text::capitalize_words(box.source_text());
    default:
      return box.source_text();
  }
}

}  // namespace

bool collapses_away(std::string_view text, const style::ComputedStyle& style) {
  if (style.keeps_spaces()) return text.empty();
  return std::ranges::all_of(
      text, [&](char c) { return is_css_space(c) && (c != '\n' || !style.keeps_line_breaks()); });
}

void append_shown_text(const Box& text, bool& follows_space, std::string& paragraph) {
  const bool keeps_spaces = text.style->keeps_spaces();
  const bool keeps_line_breaks = text.style->keeps_line_breaks();
  std::string storage;
  for (const char c : transformed(text, storage)) {
    // As in Chromium, a carriage return and a form feed take no room among preserved spaces.
    if (keeps_spaces && (c == '\r' || c == '\f')) continue;
    const bool is_line_break = c == '\n' && keeps_line_breaks;
    const bool collapses = !keeps_spaces && !is_line_break && is_css_space(c);
    if (!(collapses && follows_space)) paragraph += collapses ? ' ' : c;
    follows_space = collapses || is_line_break;
  }
}

std::string_view shown_text(const Box& text, std::string& storage) {
  if (text.shows_source_text) return text.source_text();
  bool follows_space = text.follows_space;
  storage.clear();
  append_shown_text(text, follows_space, storage);
  return storage;
}

}  // namespace bulkhead::layout
