// Keeps each frame's scroll position and form fields in the tab's current history entry, and gives them back
// when that entry is shown again. The ui thread.
#pragma once

#include "browser-process/tabs/document_host.h"

namespace bulkhead {

// False if the state is larger than a renderer may send.
[[nodiscard]] bool save_page_state(const DocumentHost& document, msg::PageState state);

// Call it once a document has been committed, or has moved to another of its entries.
void restore_page_state(const DocumentHost& document, msg::NavigationKind kind, bool was_discarded = false);

}  // namespace bulkhead
