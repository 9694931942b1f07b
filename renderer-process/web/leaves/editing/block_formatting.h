// The commands that format the paragraphs that the selection touches.
// https://w3c.github.io/editing/docs/execCommand/#block-formatting-commands
#pragma once

#include "renderer-process/web/leaves/editing/edit.h"

namespace bulkhead::web::editing {

// False unless `tag`, which may be in angle brackets, names an element that can hold a paragraph.
bool format_block(Edit& edit, std::string_view tag);
void align_paragraphs(Edit& edit, std::string_view side);
void toggle_list(Edit& edit, const dom::Name& tag);
void indent(Edit& edit);
void outdent(Edit& edit);

// These describe the paragraph in which the selection starts.
std::string block_format_of(const Selection& selection);
std::string_view alignment_of(const Selection& selection);
bool is_in_list(const Selection& selection, const dom::Name& tag);

}  // namespace bulkhead::web::editing
