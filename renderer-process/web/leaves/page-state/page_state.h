// Tells the browser where a page is scrolled to and what its forms hold, and puts both back when the user
// returns to it. Main thread.
#pragma once

#include "ipc/messages/page_state.h"
#include "renderer-process/js/idl.h"

namespace bulkhead::web {

class Window;

enum class ScrollRestoration { automatic, manual };
constexpr auto idl_names(ScrollRestoration /*tag*/) {
  return js::names("auto", "manual");
}

// Call it after each of the window's tasks. It costs next to nothing if neither has changed.
void update_page_state(Window& window);

// It takes effect once the document has been parsed.
void restore_page_state(Window& window, msg::RestorePageState order);

ScrollRestoration scroll_restoration_of(const Window& window);
void set_scroll_restoration(Window& window, ScrollRestoration mode);
bool was_discarded(const Window& window);

}  // namespace bulkhead::web
