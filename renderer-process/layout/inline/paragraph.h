// A block's inline content as one flat list, with its white space collapsed, its words shaped and the places
// where it may wrap marked: https://drafts.csswg.org/css-text/. None of that depends on the block's width.
// It is many times the size of the lines that come of it, so it lasts only while the block is laid out.
#pragma once

#include <string>
#include <vector>

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

struct InlineItem {
  enum class Kind : std::uint8_t {
    word,
    space,
    tab,
    open,
    close,
    atomic,
    floated,
    out_of_flow,
    forced_break
  };

  // A line may begin with this item; or may only if it would otherwise overflow with nowhere to wrap.
  enum class Wrap : std::uint8_t { never, as_last_resort, freely };

  bool is_text() const { return kind == Kind::word || kind == Kind::space || kind == Kind::tab; }
  bool is_collapsible() const { return kind == Kind::space && !box->style->keeps_spaces(); }
  bool is_content() const {
    return (is_text() && !is_collapsible()) || kind == Kind::atomic || kind == Kind::forced_break;
  }

  bool is_right_to_left() const { return bidi_level % 2 == 1; }

  // Whether the item takes no room at the end of a line.
  bool hangs() const {
    return is_collapsible() ||
           (kind == Kind::space && box->style->white_space == style::WhiteSpace::pre_wrap);
  }

  Kind kind;
  Box* box;
  std::uint32_t offset = 0;  // Its bytes in the paragraph's text.
  std::uint32_t length = 0;
  std::uint32_t box_start = 0;  // Where the text of its box begins there.
  Wrap wrap = Wrap::never;
  std::uint8_t bidi_level = 0;
  bool uses_fallback_font = false;
  float width = 0;  // Only text's is known in advance.
};

struct Paragraph {
  static Paragraph of(Box& block);

  // The word's characters as items of their own.
  std::vector<InlineItem> split_into_characters(const InlineItem& word, InlineItem::Wrap between) const;

  text::ShapedWord glyphs_of(const InlineItem& item) const {
    return item.box->style->font->shape(std::string_view(text).substr(item.offset, item.length),
                                        item.is_right_to_left());
  }

  std::string text;
  std::vector<InlineItem> items;
};

// Whether the box holds more than white space, floats and empty elements.
bool makes_lines(const Box& box);

float tab_width(const InlineItem& tab, float x);

// The margin, border and padding at the start (for `open`) or the end (for `close`) of an inline box.
float edge_width(const InlineItem& item, float percent_base);

}  // namespace bulkhead::layout
