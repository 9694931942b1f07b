// The mouse's half of user_input.h. Main thread.
#pragma once

#include "renderer-process/web/page/input/user_input.h"

namespace bulkhead::web {

InputResult handle_mouse(Window& local_root, const msg::MouseInput& input);

// True if the page cancelled it.
bool handle_wheel(Window& local_root, const msg::WheelInput& input);

}  // namespace bulkhead::web
