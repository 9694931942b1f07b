#include "renderer-process/web/page/input/user_input.h"

#include "common/overloaded.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/input/keyboard.h"
#include "renderer-process/web/page/input/mouse.h"

namespace bulkhead::web {

InputResult handle_input(Window& local_root, const msg::Input& input) {
  if (local_root.is_shut_down()) return {};
  const js::RealmScope realm(local_root);
  return std::visit(
      Overloaded{[&](const msg::MouseInput& mouse) { return handle_mouse(local_root, mouse); },
                 [&](const msg::WheelInput& wheel) { return InputResult{handle_wheel(local_root, wheel)}; },
                 [&](const msg::KeyInput& key) { return InputResult{handle_key(local_root, key)}; },
                 [&](const msg::TextInput& text) { return InputResult{handle_text(local_root, text)}; }},
      input);
}

bool may_cancel_wheel(Window& local_root) {
  return std::ranges::any_of(local_root.frame().subtree(), [](const js::Root<Frame>& frame) {
    return frame->window != nullptr && frame->window->document().may_cancel_wheel;
  });
}

}  // namespace bulkhead::web
