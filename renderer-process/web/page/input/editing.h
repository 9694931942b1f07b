// Editing the text of an <input> or a <textarea>: https://w3c.github.io/input-events/. Main thread.
#pragma once

#include <string>

#include "ipc/messages/input.h"
#include "renderer-process/dom/forms/text_control.h"

namespace bulkhead::web {

// Puts `text` in the place of the selection, as far as the field allows, between `beforeinput` and `input`.
void insert_text(dom::TextControl& field, const std::string& text);
void insert_line_break(dom::TextControl& field);

// For execCommand(), which is not announced by `beforeinput`.
void insert_for_script(dom::TextControl& field, const std::string& text);
void delete_for_script(dom::TextControl& field, bool is_forward);

// Moves the caret, selects or deletes. False if the key does none of those.
bool apply_editing_key(dom::TextControl& field, const msg::KeyInput& key);

}  // namespace bulkhead::web
