// A block's inline content as one flat list, with its white space collapsed, its words shaped and the places
// where it may wrap marked: https://drafts.csswg.org/css-text/. None of that depends on the block's width.
#pragma once

#include <memory>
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

  // At the end of a line it takes no room.
  bool hangs() const {
    return is_collapsible() ||
           (kind == Kind::space && box->style->white_space == style::WhiteSpace::pre_wrap);
  }

  Kind kind;
  Box* box;
  std::uint32_t offset = 0;  // Its bytes in the paragraph's text.
  std::uint32_t length = 0;
  Wrap wrap = Wrap::never;
  std::uint8_t bidi_level = 0;
  float width = 0;  // Only text's is known in advance.
  std::shared_ptr<const text::ShapedText> shaped;
};

struct Paragraph {
  // The word's characters as items of their own.
  std::vector<InlineItem> split_into_characters(const InlineItem& word, InlineItem::Wrap between) const;

  std::string text;
  std::vector<InlineItem> items;
  bool makes_lines = false;  // It is more than white space, floats and empty elements.
};

// It is kept in the block until that changes.
const Paragraph& paragraph_of(Box& block);

float tab_width(const InlineItem& tab, float x);

// The margin, border and padding at the start (for `open`) or the end (for `close`) of an inline box.
float edge_width(const InlineItem& item, float percent_base);

}  // namespace bulkhead::layout
