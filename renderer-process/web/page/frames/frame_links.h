// Finds the window of a node, and the windows of this process that are around or inside it. Main thread.
#pragma once

#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/frames/iframe.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {

// Null if the node's document is not being shown.
inline Window* window_of(const dom::Node& node) {
  auto* window = js::as<Window>(node.document().window());
  return window != nullptr && !window->is_shut_down() ? window : nullptr;
}

// The window in `element`, if that is an <iframe> whose document is in this process.
inline Window* window_inside(dom::Element* element) {
  const Frame* frame = element != nullptr ? content_frame(*element) : nullptr;
  return frame != nullptr && frame->window != nullptr && !frame->window->is_shut_down() ? frame->window
                                                                                        : nullptr;
}

// Null for a local root.
inline Window* window_around(const Window& window) {
  const dom::Element* iframe = window.frame().owner;
  return iframe == nullptr || !iframe->is_connected() ? nullptr : window_of(*iframe);
}

inline Window& local_root_of(Window& window) {
  Window* root = &window;
  while (Window* outer = window_around(*root)) {
    root = outer;
  }
  return *root;
}

}  // namespace bulkhead::web
