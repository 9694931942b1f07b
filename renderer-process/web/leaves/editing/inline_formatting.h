// The commands that format characters, such as `bold` and `createLink`. Their names here are in lower case.
// https://w3c.github.io/editing/docs/execCommand/#inline-formatting-commands
#pragma once

#include "renderer-process/web/leaves/editing/edit.h"

namespace bulkhead::web::editing {

// With a caret, the format waits for what is typed next.
void apply_inline_format(Edit& edit, std::string_view command, std::string_view value);

// These are for `removeFormat` and `unlink`.
void remove_inline_formats(Edit& edit);
void remove_links(Edit& edit);

// For a format that is either on or off: whether all of the selection has it.
bool has_inline_format(const Selection& selection, std::string_view command);

// For a format that has a value: that of the selection's start.
std::string inline_format_value(const Selection& selection, std::string_view command);

}  // namespace bulkhead::web::editing
