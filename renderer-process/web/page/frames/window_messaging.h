// window.postMessage: https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
#pragma once

#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/services/messaging/message.h"

namespace bulkhead::web {

struct WindowMessageOptions : SerializeOptions {
  js::UsvString target_origin{"/"};

  void declare(js::Members& members) {
    SerializeOptions::declare(members);
    members({{"targetOrigin", target_origin}});
  }
};

// From the calling script. To a frame in this process it goes directly; otherwise through the browser.
void post_window_message(Frame& target, const js::Any& data, const WindowMessageOptions& options);

void queue_window_message(Window& target, Message message, Frame* source, const Origin& source_origin);

}  // namespace bulkhead::web
