// localStorage and sessionStorage: https://html.spec.whatwg.org/multipage/webstorage.html. Main thread.
#pragma once

namespace bulkhead::web {

class Window;

// A window hears of changes only to the areas that it has opened, so a listener opens both.
void listen_to_storage(Window& window);

}  // namespace bulkhead::web
