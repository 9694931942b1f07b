// Where Tab takes the focus. Main thread.
// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation
#pragma once

namespace bulkhead::web {

class Window;

// It goes through the frames of this process. Past the last element the focus is on none, and then starts
// again.
void move_focus_in_tab_order(Window& focused, bool backwards);

}  // namespace bulkhead::web
