// Lets the ui thread sleep until the X server has something to say. It is apart because Xlib's header defines
// common words as macros.
#pragma once

struct SDL_Window;  // NOLINT(readability-identifier-naming): SDL's name.

namespace bulkhead::window {

// Negative if the window is not X's.
int x11_descriptor(SDL_Window* window);

}  // namespace bulkhead::window
