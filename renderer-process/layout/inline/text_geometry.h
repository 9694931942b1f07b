// Between the characters of one text box and its pixels. Offsets are in bytes of the box's source text, and
// rectangles are in its own coordinates. The tree must be up to date for as long as this lives.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

// Where a line wraps, one offset has two places: the end of the upper line, and the start of the lower.
enum class Affinity { downstream, upstream };

// Down and then across, so that the right line counts for more than the right column.
inline std::pair<float, float> distance_to(const Rect& rect, Point point) {
  return {std::max({rect.y - point.y, point.y - rect.bottom(), 0.0F}),
          std::max({rect.x - point.x, point.x - rect.right(), 0.0F})};
}

class TextGeometry {
 public:
  explicit TextGeometry(const Box& text);
  TextGeometry(const TextGeometry&) = delete;

  // One for each fragment that shows some of that text.
  std::vector<Rect> rects(std::size_t from, std::size_t to) const;

  // It has no width. None if the whole text has collapsed away.
  std::optional<Rect> caret(std::size_t offset, Affinity affinity = Affinity::downstream) const;

  // The gap between characters of that fragment that is nearest to `x`.
  std::size_t offset_nearest(const Fragment& fragment, float x) const;

 private:
  // A word, or some white space. Its offsets are in the shown text.
  struct Piece {
    std::size_t start;
    std::size_t end;
    float left;
    float right;
    bool is_right_to_left;
  };

  std::size_t to_shown(std::size_t offset) const;
  std::size_t to_source(std::size_t shown_offset, Affinity affinity) const;
  std::size_t start_of(const Fragment& fragment) const { return box_.words_of(fragment).front().offset; }
  std::vector<Piece> pieces_of(const Fragment& fragment) const;
  float advance(std::string_view word, std::size_t bytes, bool is_right_to_left) const;
  float x_at(const Piece& piece, std::size_t shown_offset) const;

  const Box& box_;
  std::string storage_;
  const std::string_view shown_;
  const std::vector<std::uint32_t> shown_offsets_;  // Empty if the box shows its source text.
};

}  // namespace bulkhead::layout
