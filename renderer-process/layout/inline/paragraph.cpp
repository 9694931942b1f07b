#include "renderer-process/layout/inline/paragraph.h"

#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/inline/shown_text.h"
#include "renderer-process/layout/inline/text_transform.h"
#include "renderer-process/layout/sizing.h"
#include "renderer-process/text/segmentation.h"

namespace bulkhead::layout {
namespace {

using ItemKind = InlineItem::Kind;
using Wrap = InlineItem::Wrap;

// A longer word is shaped in pieces, which bounds both the shaper's work and what it keeps.
constexpr std::uint32_t kLongestShapedWord = 256;

// Stands in the text for an image or an inline block. Like them, it has no direction of its own.
constexpr char kObjectStandIn = '*';

void measure_text(InlineItem& item, const Paragraph& paragraph) {
  const style::ComputedStyle& style = *item.box->style;
  const text::ShapedWord shaped = paragraph.glyphs_of(item);
  const float spacing =
      style.letter_spacing().px + (item.kind == ItemKind::space ? style.word_spacing().px : 0);
  item.width = shaped.width * style.font->size() + spacing * static_cast<float>(shaped.glyphs.size());
  item.uses_fallback_font = shaped.uses_fallback;
}

float edge_width(const style::ComputedStyle& style, bool is_left, float percent_base) {
  if (is_left) {
    return snap(style.margin_left().resolve(percent_base)) + style.border_left_width().px +
           snap(style.padding_left().resolve(percent_base));
  }
  return snap(style.margin_right().resolve(percent_base)) + style.border_right_width().px +
         snap(style.padding_right().resolve(percent_base));
}

// First pass: the text, and an item for each box.
class Flattener {
 public:
  Paragraph run(Box& block) {
    add_children(block);
    return std::move(paragraph_);
  }

 private:
  void add_children(Box& parent) {
    for (Box* child : parent.children()) {
      add_box(*child);
    }
  }

  void add_box(Box& box) {
    if (!box.is_in_flow())
      return add(box.role == Box::Role::floated ? ItemKind::floated : ItemKind::out_of_flow, box);
    if (box.kind == Box::Kind::text) return add_text(box);
    if (box.kind == Box::Kind::inline_box) {
      add(ItemKind::open, box);
      add_children(box);
      return add(ItemKind::close, box);
    }
    follows_space_ = box.kind == Box::Kind::line_break;
    const std::size_t start = paragraph_.text.size();
    paragraph_.text += follows_space_ ? '\n' : kObjectStandIn;
    add(follows_space_ ? ItemKind::forced_break : ItemKind::atomic, box, start);
  }

  void add_text(Box& box) {
    const std::size_t start = paragraph_.text.size();
    box.follows_space = follows_space_;
    box.follows_letter =
        box.style->text_transform == style::TextTransform::capitalize && ends_within_word(paragraph_.text);
    append_shown_text(box, follows_space_, paragraph_.text);
    box.shows_source_text = std::string_view(paragraph_.text).substr(start) == box.source_text();
    add(ItemKind::word, box, start);
  }

  // The item's text runs from `start` to the end of what there is so far.
  void add(ItemKind kind, Box& box, std::size_t start = std::string::npos) {
    const auto offset = static_cast<std::uint32_t>(std::min(start, paragraph_.text.size()));
    paragraph_.items.push_back(
        {kind, &box, offset, static_cast<std::uint32_t>(paragraph_.text.size()) - offset, offset});
  }

  Paragraph paragraph_;
  bool follows_space_ = true;
};

// Second pass: cuts the text wherever it may wrap or changes direction.
class Segmenter {
 public:
  Segmenter(Paragraph& paragraph, bool is_right_to_left)
      : paragraph_(paragraph),
        breaks_(text::find_line_breaks(paragraph.text)),
        levels_(text::find_bidi_levels(paragraph.text, is_right_to_left)) {}

  void run() {
    // A word and its space are about six bytes.
    const std::vector<InlineItem> wholes = std::exchange(paragraph_.items, {});
    paragraph_.items.reserve(wholes.size() + paragraph_.text.size() / 3);
    for (const InlineItem& whole : wholes) {
      if (whole.kind == ItemKind::word) {
        cut_text(whole);
      } else {
        append(whole);
      }
    }
  }

 private:
  ItemKind kind_at(std::uint32_t at) const {
    const char c = paragraph_.text[at];
    return c == ' '    ? ItemKind::space
           : c == '\t' ? ItemKind::tab
           : c == '\n' ? ItemKind::forced_break
                       : ItemKind::word;
  }

  std::uint8_t level_at(std::size_t at) const {
    return levels_.empty() ? 0 : levels_[std::min(at, levels_.size() - 1)];
  }

  bool may_break_at(std::uint32_t at, const style::ComputedStyle& style) const {
    return breaks_[at] || (style.word_break == style::WordBreak::break_all && kind_at(at) == ItemKind::word);
  }

  void cut_text(const InlineItem& whole) {
    const std::uint32_t end = whole.offset + whole.length;
    for (std::uint32_t start = whole.offset; start < end;) {
      const ItemKind kind = kind_at(start);
      const auto continues = [&](std::uint32_t at) {
        if (!text::starts_character(paragraph_.text[at])) return true;
        return (kind == ItemKind::word || kind == ItemKind::space) && kind_at(at) == kind &&
               level_at(at) == level_at(start) && !may_break_at(at, *whole.box->style) &&
               at - start < kLongestShapedWord;
      };
      std::uint32_t next = start + 1;
      while (next < end && continues(next)) {
        ++next;
      }
      append({kind, whole.box, start, next - start, whole.offset});
      start = next;
    }
  }

  void append(InlineItem item) {
    item.bidi_level =
        level_at(item.kind == ItemKind::close && item.offset > 0 ? item.offset - 1 : item.offset);
    if (item.kind == ItemKind::word || item.kind == ItemKind::space) measure_text(item, paragraph_);
    const bool wraps_here = may_wrap_before(item);
    if (item.length > 0) previous_ = {item.kind, item.box};
    follows_wbr_ = (item.length == 0 && item.box->is_html("wbr"_name)) || (follows_wbr_ && item.length == 0);
    paragraph_.items.push_back(item);
    if (!wraps_here) return;
    // The elements that start just before the item go to the next line with it.
    auto first = paragraph_.items.rbegin();
    while (first + 1 != paragraph_.items.rend() && (first + 1)->kind == ItemKind::open) {
      ++first;
    }
    first->wrap = Wrap::freely;
  }

  bool may_wrap_before(const InlineItem& item) const {
    if ((item.kind != ItemKind::word && item.kind != ItemKind::atomic) || previous_.box == nullptr)
      return false;
    const auto text_style = [](const InlineItem& each) -> const style::ComputedStyle& {
      return each.kind == ItemKind::atomic ? *each.box->parent->style : *each.box->style;
    };
    if (follows_wbr_) return true;
    if (previous_.kind == ItemKind::space) return text_style(previous_).wraps_lines();
    if (!text_style(previous_).wraps_lines() && !text_style(item).wraps_lines()) return false;
    return item.kind == ItemKind::atomic || previous_.kind == ItemKind::atomic ||
           may_break_at(item.offset, text_style(item));
  }

  Paragraph& paragraph_;
  const std::vector<bool> breaks_;
  const std::vector<std::uint8_t> levels_;
  InlineItem previous_{};
  bool follows_wbr_ = false;
};

// Adds up a line's width, leaving out the spaces at its ends.
struct WidthCounter {
  void add(float width, bool hangs) {
    if (hangs) {
      spaces += has_content ? width : 0;
    } else if (width != 0) {
      current += std::exchange(spaces, 0) + width;
      has_content = true;
    }
  }

  void end_line() { *this = {std::max(widest, current)}; }

  float widest = 0;
  float current = 0;
  float spaces = 0;
  bool has_content = false;
};

}  // namespace

Paragraph Paragraph::of(Box& block) {
  Paragraph paragraph = Flattener().run(block);
  Segmenter(paragraph, block.style->is_right_to_left()).run();
  return paragraph;
}

bool makes_lines(const Box& box) {
  return std::ranges::any_of(box.children(), [](const Box* child) {
    if (child->kind == Box::Kind::text) return !collapses_away(child->source_text(), *child->style);
    if (child->kind != Box::Kind::inline_box) return child->is_in_flow();
    return edge_width(*child->style, true, 1) != 0 || edge_width(*child->style, false, 1) != 0 ||
           makes_lines(*child);
  });
}

std::vector<InlineItem> Paragraph::split_into_characters(const InlineItem& word, Wrap between) const {
  std::vector<InlineItem> characters;
  for (std::uint32_t at = word.offset; at < word.offset + word.length; ++at) {
    if (text::starts_character(text[at])) {
      characters.push_back({word.kind, word.box, at, 0, word.box_start,
                            at == word.offset ? std::max(word.wrap, between) : between, word.bidi_level});
    }
    ++characters.back().length;
  }
  for (InlineItem& character : characters) {
    measure_text(character, *this);
  }
  return characters;
}

float tab_width(const InlineItem& tab, float x) {
  const float interval = tab.box->style->tab_size * tab.box->style->font->width_of(" ");
  return interval > 0 ? interval - std::fmod(x, interval) : 0;
}

float edge_width(const InlineItem& item, float percent_base) {
  // The text beside the tag decides which side it ends up on, whatever the box's own direction is.
  return edge_width(*item.box->style, (item.kind == ItemKind::open) != item.is_right_to_left(), percent_base);
}

Extents line_extents(Box& box) {
  const Paragraph paragraph = Paragraph::of(box);
  WidthCounter narrowest{.current = box.style->text_indent().resolve(0)};
  WidthCounter widest = narrowest;
  // https://quirks.spec.whatwg.org/#the-table-cell-width-calculation-quirk
  const bool holds_images_together = box.is_in_quirks_mode && box.is_cell() && box.style->width.is_auto();
  const auto is_image = [](const InlineItem& item) { return item.box->is_html("img"_name); };
  const InlineItem* previous = paragraph.items.data();
  for (const InlineItem& item : paragraph.items) {
    Extents own{item.width, item.width};
    if (item.kind == ItemKind::atomic || item.kind == ItemKind::floated) own = contribution(*item.box);
    if (item.kind == ItemKind::open || item.kind == ItemKind::close) own.min = own.max = edge_width(item, 0);
    if (item.kind == ItemKind::tab) own.min = own.max = tab_width(item, widest.current + widest.spaces);
    const bool is_float = item.kind == ItemKind::floated;
    const bool breaks_anywhere = item.kind == ItemKind::word && item.box->style->wraps_lines() &&
                                 (item.box->style->overflow_wrap == style::OverflowWrap::anywhere ||
                                  item.box->style->word_break == style::WordBreak::break_word);
    if (breaks_anywhere) own.min = std::min(own.min, item.box->style->font_size.px);

    if (item.kind == ItemKind::forced_break || (is_float && item.box->style->clear != style::Clear::none))
      widest.end_line();
    const bool wraps =
        item.wrap == Wrap::freely && !(holds_images_together && (is_image(item) || is_image(*previous)) &&
                                       previous->kind != ItemKind::space);
    if (item.length > 0) previous = &item;
    if (item.kind == ItemKind::forced_break || wraps || is_float || breaks_anywhere) narrowest.end_line();
    narrowest.add(own.min, item.hangs());
    if (is_float) {
      narrowest.end_line();
      widest.current += own.max;
    } else {
      widest.add(own.max, item.is_collapsible());
    }
  }
  narrowest.end_line();
  widest.end_line();
  return {snap_up(narrowest.widest), snap_up(std::max(narrowest.widest, widest.widest))};
}

}  // namespace bulkhead::layout
