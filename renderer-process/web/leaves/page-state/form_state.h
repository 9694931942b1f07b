// A document's form controls as keys and values. A key is a control's type and name, with its place among the
// controls that share both, so it still fits when the rest of the page has changed. Main thread.
#pragma once

#include <vector>

#include "ipc/messages/page_state.h"
#include "renderer-process/dom/document.h"

namespace bulkhead::web {

// Passwords, files and the controls under `autocomplete=off` are left out.
std::vector<msg::SavedField> changed_fields(dom::Document& document);

// It fires no events.
void restore_fields(dom::Document& document, const std::vector<msg::SavedField>& fields);

}  // namespace bulkhead::web
