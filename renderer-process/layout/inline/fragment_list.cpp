#include "renderer-process/layout/inline/fragment_list.h"

namespace bulkhead::layout {

void FragmentList::add_text(const InlineItem& item, float x, float baseline) {
  if (item.is_collapsible() && item.width == 0) return;
  const decltype(last_text_) text{item.box, item.bidi_level};
  if (std::exchange(last_text_, text) != text) {
    const text::FontMetrics& font = item.box->style->font->metrics();
    add(*item.box, {{x, baseline - font.ascent, 0, font.ascent + font.descent},
                    static_cast<std::uint32_t>(words_.size())});
  }
  Fragment& fragment = fragments_.back().second;
  const float left = std::min(fragment.rect.x, x);
  fragment.rect.width = std::max(std::max(fragment.rect.right(), x + item.width) - left, 0.0F);
  fragment.rect.x = left;

  // White space draws nothing, but a caret needs its place. That of one space after a word can be worked out.
  const bool follows_word = std::exchange(last_was_word_, item.kind == InlineItem::Kind::word);
  if (item.kind == InlineItem::Kind::space && item.length == 1 && follows_word && fragment.word_count > 0)
    return;
  if (item.box->kind != Box::Kind::text) return;
  words_.push_back(
      {x, item.offset - item.box_start, static_cast<std::uint16_t>(item.length), item.is_right_to_left()});
  ++fragment.word_count;
}

void FragmentList::store() {
  LayoutState& state = block_.mutable_state();
  state.words = std::make_unique<PlacedWord[]>(words_.size());
  std::ranges::copy(words_, state.words.get());
  state.fragments = std::make_unique<Fragment[]>(fragments_.size());
  state.line_bytes =
      static_cast<std::uint32_t>(words_.size() * sizeof(PlacedWord) + fragments_.size() * sizeof(Fragment));

  // A counting sort by box. While its fragments are counted, a box points at the start of the array.
  const Fragment* const first = state.fragments.get();
  const auto count_of = [](const Box* box) { return static_cast<std::uint32_t>(box->fragments().size()); };
  std::vector<Box*> boxes;
  for (const auto& [box, fragment] : fragments_) {
    if (count_of(box) == 0) boxes.push_back(box);
    box->set_fragments(first, count_of(box) + 1);
  }
  const Fragment* unused = first;
  for (Box* box : boxes) {
    box->set_fragments(std::exchange(unused, unused + count_of(box)), 0);
  }
  for (const auto& [box, fragment] : fragments_) {
    const Fragment* const own = box->fragments().data();
    state.fragments[own - first + count_of(box)] = fragment;
    box->set_fragments(own, count_of(box) + 1);
  }
}

}  // namespace bulkhead::layout
