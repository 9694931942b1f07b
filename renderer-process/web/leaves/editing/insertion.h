// Inserting into an editing host, with the markup that Chromium makes. Each function replaces the selection,
// and leaves the caret after what it inserted. https://w3c.github.io/editing/docs/execCommand/
#pragma once

#include "renderer-process/web/leaves/editing/edit.h"

namespace bulkhead::web::editing {

void insert_text(Edit& edit, std::string_view text);  // A line feed starts a paragraph.
void insert_paragraph(Edit& edit);
void insert_line_break(Edit& edit);

// `content` is a fragment, or one node that is in no tree.
void insert_content(Edit& edit, dom::Node& content);

}  // namespace bulkhead::web::editing
