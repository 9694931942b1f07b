#include "renderer-process/web/leaves/editing/caret_movement.h"

#include <functional>

#include "renderer-process/style/element_data.h"
#include "renderer-process/text/segmentation.h"
#include "renderer-process/web/page/input/text_boundaries.h"

namespace bulkhead::web::editing {
namespace {

// The lines of a RenderedText, as they wrap on the screen.
class Lines {
 public:
  Lines(View& view, const RenderedText& text) : text_(text.text()), carets_(view, text) {}

  TextPlace start_of(TextPlace place) {
    const Rect line = rect_at(place);
    return {first_index(line_start(text_, place.index), place.index,
                        [&](std::size_t index) { return is_level(rect_at({index}), line); })};
  }

  TextPlace end_of(TextPlace place) {
    const Rect line = rect_at(place);
    const std::size_t limit = line_end(text_, place.index);
    const auto is_below = [&](std::size_t index) { return !is_level(rect_at({index}), line); };
    if (!is_below(limit)) return {limit};
    return {first_index(place.index, limit, is_below), Affinity::upstream};
  }

  // Past the first or the last line, the caret goes to that end of the text.
  TextPlace step(TextPlace from, bool is_down, std::optional<float>& column) {
    if (!column) column = rect_at(from).x;
    const TextPlace edge = is_down ? end_of(from) : start_of(from);
    if (edge.index == (is_down ? text_.size() : 0)) return edge;
    if (!is_down) return nearest_on_line(start_of({previous_character(text_, edge.index)}), *column);
    return nearest_on_line({edge.affinity == Affinity::upstream ? edge.index : edge.index + 1}, *column);
  }

 private:
  static bool is_level(const Rect& one, const Rect& other) {
    return layout::distance_to(one, other.center()).first == 0 ||
           layout::distance_to(other, one.center()).first == 0;
  }

  Rect rect_at(TextPlace place) {
    const std::optional<Caret> caret = carets_.at(place.index, place.affinity);
    return caret ? caret->in_viewport() : Rect();
  }

  std::size_t character_start(std::size_t index) const {
    while (index < text_.size() && !text::starts_character(text_[index])) {
      ++index;
    }
    return index;
  }

  // The first index from `low` that passes the test, which every later one up to `high` must pass too.
  std::size_t first_index(std::size_t low, std::size_t high,
                          const std::function<bool(std::size_t)>& passes) const {
    while (low < high) {
      const std::size_t middle = low + (high - low) / 2;
      if (passes(character_start(middle))) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return character_start(low);
  }

  TextPlace nearest_on_line(TextPlace start, float column) {
    TextPlace nearest = end_of(start);
    float least_distance = std::abs(rect_at(nearest).x - column);
    for (std::size_t index = start.index, end = nearest.index; index < end;
         index = character_start(index + 1)) {
      const float distance = std::abs(rect_at({index}).x - column);
      if (distance <= least_distance)
        std::tie(nearest, least_distance) = std::pair(TextPlace{index}, distance);
    }
    return nearest;
  }

  const std::string_view text_;
  CaretFinder carets_;
};

}  // namespace

TextPlace moved_caret(View& view, const RenderedText& text, TextPlace from, Movement movement,
                      std::optional<float>& column) {
  const std::string_view all = text.text();
  const bool is_forward = movement.is_forward;
  switch (movement.granularity) {
    case Granularity::character:
      return {is_forward ? next_character(all, from.index) : previous_character(all, from.index)};
    case Granularity::word:
      return {is_forward ? next_word_end(all, from.index) : previous_word_start(all, from.index)};
    case Granularity::line:
      return Lines(view, text).step(from, is_forward, column);
    case Granularity::paragraph:
      return {is_forward ? line_below(all, from.index) : line_above(all, from.index)};
    case Granularity::line_boundary:
      return is_forward ? Lines(view, text).end_of(from) : Lines(view, text).start_of(from);
    case Granularity::paragraph_boundary:
      return {is_forward ? line_end(all, from.index) : line_start(all, from.index)};
    case Granularity::document_boundary:
      break;
  }
  return {is_forward ? all.size() : 0};
}

void move_selection(Selection& selection, Movement movement, bool extends) {
  if (selection.range() == nullptr) return;
  const RenderedText text(selection.root());
  // With text selected, a move starts from the end that it points at, and a move by one character ends there.
  const bool collapses = !extends && !selection.is_collapsed();
  const BoundaryPoint origin = !collapses            ? selection.focus()
                               : movement.is_forward ? selection.range()->end()
                                                     : selection.range()->start();
  TextPlace place{text.index_of(origin), selection.affinity()};
  std::optional<float> column = selection.column;
  if (!collapses || movement.granularity != Granularity::character)
    place = moved_caret(selection.view(), text, place, movement, column);

  const bool starts_selection = extends && place.index < text.index_of(selection.anchor());
  const BoundaryPoint focus = starts_selection ? text.downstream(place.index) : text.upstream(place.index);
  selection.select(extends ? selection.anchor() : focus, focus, place.affinity);
  if (movement.granularity == Granularity::line) selection.column = column;
}

bool runs_left_to_right(const Selection& selection) {
  const dom::Element* block =
      selection.range() == nullptr ? nullptr : enclosing_block(*selection.focus().node).as_element();
  const style::ComputedStyle* style = block == nullptr ? nullptr : style::style_of(*block);
  return style == nullptr || !style->is_right_to_left();
}

}  // namespace bulkhead::web::editing
