// The Refresh header and <meta http-equiv=refresh>, which send a frame elsewhere some time after it has
// loaded: https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps
#pragma once

#include <string_view>

namespace bulkhead::web {

class Window;

// `value` is such as "5; url=next.html". One that does not parse is ignored.
void request_refresh(Window& window, std::string_view value);

// Call it once the window has loaded.
void start_refresh_timer(Window& window);

}  // namespace bulkhead::web
