// Deleting from an editing host, with the markup that Chromium leaves.
// https://w3c.github.io/editing/docs/execCommand/#deleting-the-selection
#pragma once

#include "renderer-process/web/leaves/editing/caret_movement.h"
#include "renderer-process/web/leaves/editing/edit.h"

namespace bulkhead::web::editing {

// Two indices of an editing host's RenderedText.
struct TextSpan {
  std::size_t from;
  std::size_t to;
};

TextSpan selected_span(const Selection& selection, const RenderedText& text);

// Selects the span as tightly as it can.
void select_span(Selection& selection, const RenderedText& text, TextSpan span);

// The selection, or if that is a caret, what lies between it and where the movement leads.
TextSpan span_to_delete(const Selection& selection, const RenderedText& text, Movement movement);

// These leave the caret where the content was. Paragraphs that come to touch are joined.
void delete_selection(Edit& edit);
void delete_towards(Edit& edit, Movement movement);

bool is_table_cell(const dom::Node& node);

// Removes `node` if nothing in it shows, and so on upwards, short of the editing host and of table cells.
void remove_if_empty(Edit& edit, dom::Node& node);

}  // namespace bulkhead::web::editing
