#include "renderer-process/layout/inline/shown_text.h"

#include "renderer-process/layout/inline/text_transform.h"
#include "renderer-process/text/segmentation.h"

namespace bulkhead::layout {
namespace {

std::string_view transformed(const Box& box, std::string& storage) {
  if (box.style->text_transform == style::TextTransform::none) return box.source_text();
  const dom::Node* node = box.node();
  for (const Box* above = box.parent; node == nullptr && above != nullptr; above = above->parent) {
    node = above->node();
  }
  return storage = transform_text(box.source_text(), box.style->text_transform, node, box.follows_letter);
}

// Calls `add` with each byte of `text` as it is shown, or with nothing if the byte collapses away.
void collapse_spaces(std::string_view text, const style::ComputedStyle& style, bool& follows_space,
                     auto add) {
  const bool keeps_spaces = style.keeps_spaces();
  const bool keeps_line_breaks = style.keeps_line_breaks();
  for (const char c : text) {
    // As in Chromium, a carriage return and a form feed take no room among preserved spaces.
    if (keeps_spaces && (c == '\r' || c == '\f')) {
      add(std::nullopt);
      continue;
    }
    const bool is_line_break = c == '\n' && keeps_line_breaks;
    const bool collapses = !keeps_spaces && !is_line_break && is_css_space(c);
    add(collapses && follows_space ? std::nullopt : std::optional(collapses ? ' ' : c));
    follows_space = collapses || is_line_break;
  }
}

}  // namespace

bool collapses_away(std::string_view text, const style::ComputedStyle& style) {
  if (style.keeps_spaces()) return text.empty();
  return std::ranges::all_of(
      text, [&](char c) { return is_css_space(c) && (c != '\n' || !style.keeps_line_breaks()); });
}

void append_shown_text(const Box& text, bool& follows_space, std::string& paragraph) {
  std::string storage;
  collapse_spaces(transformed(text, storage), *text.style, follows_space, [&](std::optional<char> shown) {
    if (shown) paragraph += *shown;
  });
}

std::vector<std::uint32_t> shown_offsets(const Box& text) {
  std::string storage;
  const std::string_view source = text.source_text();
  const std::string_view changed = transformed(text, storage);
  std::vector<std::uint32_t> by_changed_byte{0};
  bool follows_space = text.follows_space;
  collapse_spaces(changed, *text.style, follows_space, [&](std::optional<char> shown) {
    by_changed_byte.push_back(by_changed_byte.back() + (shown ? 1 : 0));
  });
  if (changed.size() == source.size()) return by_changed_byte;

  // A change of case has changed the length, so the two are matched character by character.
  std::vector<std::uint32_t> offsets;
  std::size_t at = 0;
  for (const char byte : source) {
    if (text::starts_character(byte) && !offsets.empty() && at < changed.size()) {
      at = std::find_if(changed.begin() + at + 1, changed.end(), text::starts_character) - changed.begin();
    }
    offsets.push_back(by_changed_byte[at]);
  }
  offsets.push_back(by_changed_byte.back());
  return offsets;
}

std::string_view shown_text(const Box& text, std::string& storage) {
  if (text.shows_source_text) return text.source_text();
  bool follows_space = text.follows_space;
  storage.clear();
  append_shown_text(text, follows_space, storage);
  return storage;
}

}  // namespace bulkhead::layout
