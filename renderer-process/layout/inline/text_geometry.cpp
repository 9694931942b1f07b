#include "renderer-process/layout/inline/text_geometry.h"

#include "renderer-process/layout/inline/shown_text.h"
#include "renderer-process/text/segmentation.h"

namespace bulkhead::layout {
namespace {

std::size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, text::starts_character);
}

}  // namespace

TextGeometry::TextGeometry(const Box& text)
    : box_(text),
      shown_(shown_text(text, storage_)),
      shown_offsets_(text.shows_source_text ? std::vector<std::uint32_t>() : shown_offsets(text)) {}

std::size_t TextGeometry::to_shown(std::size_t offset) const {
  offset = std::min(offset, box_.source_text().size());
  return shown_offsets_.empty() ? offset : shown_offsets_[offset];
}

// The affinity picks a side of any white space that has collapsed there.
std::size_t TextGeometry::to_source(std::size_t shown_offset, Affinity affinity) const {
  if (shown_offsets_.empty()) return shown_offset;
  const auto found = affinity == Affinity::downstream
                         ? std::ranges::upper_bound(shown_offsets_, shown_offset) - 1
                         : std::ranges::lower_bound(shown_offsets_, shown_offset);
  return std::min<std::size_t>(found - shown_offsets_.begin(), box_.source_text().size());
}

// The width of the first `bytes` of a word. A glyph's own position is the more exact, since it is kerned.
float TextGeometry::advance(std::string_view word, std::size_t bytes, bool is_right_to_left) const {
  text::Font& font = *box_.style->font;
  const std::size_t characters = count_characters(word.substr(0, bytes));
  const text::ShapedWord whole = font.shape(word, is_right_to_left);
  const float spacing = box_.style->letter_spacing().px;
  if (bytes == word.size())
    return whole.width * font.size() + spacing * static_cast<float>(whole.glyphs.size());
  const bool has_glyph_each = !is_right_to_left && whole.glyphs.size() == count_characters(word);
  const float ems = has_glyph_each ? whole.glyphs[characters].position.x
                                   : font.shape(word.substr(0, bytes), is_right_to_left).width;
  return ems * font.size() + spacing * static_cast<float>(characters);
}

// White space reaches to the next word or to the fragment's end, which allows for tabs and justification.
std::vector<TextGeometry::Piece> TextGeometry::pieces_of(const Fragment& fragment) const {
  std::vector<Piece> pieces;
  for (const PlacedWord& word : box_.words_of(fragment)) {
    const std::string_view characters = shown_.substr(word.offset, word.length);
    const float width =
        is_css_space(characters[0]) ? 0 : advance(characters, word.length, word.is_right_to_left);
    const std::size_t end = word.offset + word.length;
    if (!pieces.empty() && pieces.back().end < word.offset)
      pieces.push_back({pieces.back().end, word.offset, NAN, NAN, word.is_right_to_left});
    pieces.push_back({word.offset, end, word.x, word.x + width, word.is_right_to_left});
  }
  // A space at the end is stored only if it is not after a word, and takes no room if the line wraps there.
  const Piece last = pieces.back();
  const float room = last.is_right_to_left ? last.left - fragment.rect.x : fragment.rect.right() - last.right;
  if (!is_css_space(shown_[last.start]) && shown_.substr(last.end).starts_with(' ') && room > 0.05F)
    pieces.push_back({last.end, last.end + 1, NAN, NAN, last.is_right_to_left});

  for (std::size_t at = 0; at < pieces.size(); ++at) {
    Piece& piece = pieces[at];
    if (shown_[piece.start] != ' ' && shown_[piece.start] != '\t') continue;
    const Piece* before = at == 0 ? nullptr : &pieces[at - 1];
    const Piece* after = at + 1 == pieces.size() ? nullptr : &pieces[at + 1];
    if (piece.is_right_to_left) {
      if (std::isnan(piece.left)) piece.left = after != nullptr ? after->right : fragment.rect.x;
      piece.right = before != nullptr ? before->left : fragment.rect.right();
    } else {
      if (std::isnan(piece.left)) piece.left = before->right;
      piece.right = after != nullptr ? after->left : fragment.rect.right();
    }
  }
  return pieces;
}

float TextGeometry::x_at(const Piece& piece, std::size_t shown_offset) const {
  const std::string_view characters = shown_.substr(piece.start, piece.end - piece.start);
  const std::size_t bytes = std::clamp(shown_offset, piece.start, piece.end) - piece.start;
  const float width = piece.right - piece.left;
  const bool is_even = bytes == 0 || bytes == characters.size() || is_css_space(characters[0]);
  const float along = is_even ? width * static_cast<float>(bytes) / static_cast<float>(characters.size())
                              : advance(characters, bytes, piece.is_right_to_left);
  return piece.is_right_to_left ? piece.right - along : piece.left + along;
}

std::vector<Rect> TextGeometry::rects(std::size_t from, std::size_t to) const {
  from = to_shown(from);
  to = to_shown(to);
  const std::span<const Fragment> all = box_.fragments();
  auto fragment =
      std::ranges::partition_point(all, [&](const Fragment& each) { return start_of(each) <= from; });
  if (fragment != all.begin()) --fragment;
  std::vector<Rect> rects;
  for (; fragment != all.end() && start_of(*fragment) < to; ++fragment) {
    float left = INFINITY;
    float right = -INFINITY;
    for (const Piece& piece : pieces_of(*fragment)) {
      if (piece.end <= from || piece.start >= to) continue;
      const float start = x_at(piece, from);
      const float end = x_at(piece, to);
      left = std::min({left, start, end});
      right = std::max({right, start, end});
    }
    if (left <= right) rects.push_back({left, fragment->rect.y, right - left, fragment->rect.height});
  }
  return rects;
}

std::optional<Rect> TextGeometry::caret(std::size_t offset, Affinity affinity) const {
  const std::span<const Fragment> all = box_.fragments();
  if (all.empty()) return std::nullopt;
  offset = to_shown(offset);
  const bool stays_above = affinity == Affinity::upstream && offset > 0 && shown_[offset - 1] != '\n';
  auto fragment = std::ranges::partition_point(
      all, [&](const Fragment& each) { return start_of(each) + (stays_above ? 1 : 0) <= offset; });
  if (fragment != all.begin()) --fragment;
  const std::vector<Piece> pieces = pieces_of(*fragment);
  const auto piece =
      std::find_if(pieces.begin(), pieces.end() - 1, [&](const Piece& each) { return offset < each.end; });
  return Rect{x_at(*piece, offset), fragment->rect.y, 0, fragment->rect.height};
}

std::size_t TextGeometry::offset_nearest(const Fragment& fragment, float x) const {
  const std::vector<Piece> pieces = pieces_of(fragment);
  const Piece piece = std::ranges::min(
      pieces, {}, [&](const Piece& each) { return std::max({each.left - x, x - each.right, 0.0F}); });
  // The gap after a line feed is on the next line.
  if (shown_[piece.start] == '\n') return to_source(piece.start, Affinity::downstream);
  std::size_t nearest = piece.start;
  float least_distance = INFINITY;
  for (std::size_t offset = piece.start; offset <= piece.end; ++offset) {
    if (offset < piece.end && !text::starts_character(shown_[offset])) continue;
    const float distance = std::abs(x_at(piece, offset) - x);
    if (distance < least_distance) std::tie(nearest, least_distance) = std::pair(offset, distance);
  }
  return to_source(nearest, nearest == piece.start ? Affinity::downstream : Affinity::upstream);
}

}  // namespace bulkhead::layout
