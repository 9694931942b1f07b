// Turns the user's input into DOM events and their default actions, in Chromium's order. Main thread.
// https://w3c.github.io/uievents/ and https://w3c.github.io/pointerevents/
#pragma once

#include "ipc/messages/input.h"

namespace bulkhead::web {

class Window;

struct InputResult {
  bool consumed = false;  // The page cancelled it, or it edited or activated something: it must not scroll.
  msg::Cursor cursor = msg::Cursor::arrow;  // For mouse input.
};

// Call it in a task. It finds its way into the frames of this process below `local_root`.
InputResult handle_input(Window& local_root, const msg::Input& input);

// Whether a listener in those frames could cancel a wheel event, so that scrolling has to wait for it.
bool may_cancel_wheel(Window& local_root);

}  // namespace bulkhead::web
