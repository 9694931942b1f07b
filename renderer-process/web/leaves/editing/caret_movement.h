// Moving the caret by characters, words and lines: https://w3c.github.io/selection-api/#dom-selection-modify
#pragma once

#include <optional>

#include "renderer-process/web/leaves/editing/selection.h"

namespace bulkhead::web::editing {

enum class Granularity {
  character,
  word,
  line,
  paragraph,
  line_boundary,
  paragraph_boundary,
  document_boundary
};

struct Movement {
  Granularity granularity;
  bool is_forward;
};

struct TextPlace {
  std::size_t index;
  Affinity affinity = Affinity::downstream;
};

// Where the caret goes from `from`. For a move by lines, `column` is where across the page it aims; if it is
// empty, it is set.
TextPlace moved_caret(View& view, const RenderedText& text, TextPlace from, Movement movement,
                      std::optional<float>& column);

// Moves the selection's focus, and unless it `extends` also its anchor.
void move_selection(Selection& selection, Movement movement, bool extends);

// Whether a move to the right is a move forward, in the block that has the selection's focus.
bool runs_left_to_right(const Selection& selection);

}  // namespace bulkhead::web::editing
