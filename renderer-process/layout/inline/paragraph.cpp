#include "renderer-process/layout/inline/paragraph.h"

#include "common/text.h"
#include "renderer-process/layout/formatting_contexts.h"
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

void shape(InlineItem& item, std::string_view paragraph) {
  const style::ComputedStyle& style = *item.box->style;
  item.shaped = style.font->shape(paragraph.substr(item.offset, item.length), item.bidi_level % 2 == 1);
  const float spacing =
      style.letter_spacing().px + (item.kind == ItemKind::space ? style.word_spacing().px : 0);
  item.width = item.shaped->width + spacing * static_cast<float>(item.shaped->glyph_count);
}

std::string transformed(const Box& box) {
  switch (box.style->text_transform) {
    case style::TextTransform::uppercase:
      return text::to_upper_case(box.text);
    case style::TextTransform::lowercase:
      return text::to_lower_case(box.text);
    case style::TextTransform::capitalize:
      return text::capitalize_words(box.text);
    default:
      return box.text;
  }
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
    for (const BoxRef& child : parent.children) {
      add_box(*child);
    }
  }

  void add_box(Box& box) {
    if (!box.is_in_flow())
      return add(box.role == Box::Role::floated ? ItemKind::floated : ItemKind::out_of_flow, box);
    if (box.kind == Box::Kind::text) return add(ItemKind::word, box, collapse_white_space(box));
    if (box.kind == Box::Kind::inline_box) {
      add(ItemKind::open, box);
      add_children(box);
      return add(ItemKind::close, box);
    }
    follows_space_ = box.kind == Box::Kind::line_break;
    add(follows_space_ ? ItemKind::forced_break : ItemKind::atomic, box,
        std::string(1, follows_space_ ? '\n' : kObjectStandIn));
  }

  void add(ItemKind kind, Box& box, const std::string& characters = {}) {
    paragraph_.items.push_back({kind, &box, static_cast<std::uint32_t>(paragraph_.text.size()),
                                static_cast<std::uint32_t>(characters.size())});
    paragraph_.text += characters;
  }

  // https://drafts.csswg.org/css-text/#white-space-phase-1
  std::string collapse_white_space(const Box& box) {
    std::string kept;
    for (const char c : transformed(box)) {
      const bool is_space = is_ascii_whitespace(c);
      const bool is_line_break = c == '\n' && box.style->keeps_line_breaks();
      const bool collapses = is_space && !is_line_break && !box.style->keeps_spaces();
      if (c != '\0' && !(collapses && follows_space_)) kept += collapses || c == '\r' || c == '\f' ? ' ' : c;
      follows_space_ = collapses || is_line_break;
    }
    return kept;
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
    for (InlineItem& whole : std::exchange(paragraph_.items, {})) {
      if (whole.kind == ItemKind::word) {
        cut_text(whole);
      } else {
        append(std::move(whole));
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
      append({kind, whole.box, start, next - start});
      start = next;
    }
  }

  void append(InlineItem item) {
    item.bidi_level =
        level_at(item.kind == ItemKind::close && item.offset > 0 ? item.offset - 1 : item.offset);
    if (item.kind == ItemKind::word || item.kind == ItemKind::space) shape(item, paragraph_.text);
    const bool has_edge =
        (item.kind == ItemKind::open || item.kind == ItemKind::close) && edge_width(item, 1) != 0;
    paragraph_.makes_lines |= item.is_content() || has_edge;
    const bool wraps_here = may_wrap_before(item);
    if (item.length > 0) previous_ = {item.kind, item.box};
    follows_wbr_ = item.box->is_html("wbr"_name) || (follows_wbr_ && item.length == 0);
    paragraph_.items.push_back(std::move(item));
    if (!wraps_here) return;
    // The elements that start here go to the next line with it.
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

const Paragraph& paragraph_of(Box& block) {
  if (!block.paragraph) {
    auto paragraph = std::make_shared<Paragraph>(Flattener().run(block));
    Segmenter(*paragraph, block.style->is_right_to_left()).run();
    block.paragraph = std::move(paragraph);
  }
  return *block.paragraph;
}

std::vector<InlineItem> Paragraph::split_into_characters(const InlineItem& word, Wrap between) const {
  std::vector<InlineItem> characters;
  for (std::uint32_t at = word.offset; at < word.offset + word.length; ++at) {
    if (text::starts_character(text[at])) {
      characters.push_back({word.kind, word.box, at, 0,
                            at == word.offset ? std::max(word.wrap, between) : between, word.bidi_level});
    }
    ++characters.back().length;
  }
  for (InlineItem& character : characters) {
    shape(character, text);
  }
  return characters;
}

float tab_width(const InlineItem& tab, float x) {
  const float interval = tab.box->style->tab_size * tab.box->style->font->shape(" ")->width;
  return interval > 0 ? interval - std::fmod(x, interval) : 0;
}

float edge_width(const InlineItem& item, float percent_base) {
  const style::ComputedStyle& style = *item.box->style;
  if ((item.kind == ItemKind::open) != style.is_right_to_left()) {
    return snap(style.margin_left().resolve(percent_base)) + style.border_left_width().px +
           snap(style.padding_left().resolve(percent_base));
  }
  return snap(style.margin_right().resolve(percent_base)) + style.border_right_width().px +
         snap(style.padding_right().resolve(percent_base));
}

Extents line_extents(Box& box) {
  const Paragraph& paragraph = paragraph_of(box);
  WidthCounter narrowest{.current = box.style->text_indent().resolve(0)};
  WidthCounter widest = narrowest;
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
    if (item.kind == ItemKind::forced_break || item.wrap == Wrap::freely || is_float || breaks_anywhere)
      narrowest.end_line();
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
