// The keyboard's half of user_input.h. Main thread. Each returns whether the input was consumed.
#pragma once

#include "ipc/messages/input.h"

namespace bulkhead::web {

class Window;

bool handle_key(Window& local_root, const msg::KeyInput& input);
bool handle_text(Window& local_root, const msg::TextInput& input);

}  // namespace bulkhead::web
