// window.postMessage: https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
#pragma once

#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/services/messaging/port_router.h"

namespace bulkhead::web {

// From the calling script. To a frame in this process it goes directly; otherwise through the browser.
void post_window_message(Frame& target, const js::Value& data, const js::Value& options,
                         const js::Value& transfer);

void queue_window_message(Window& target, Message message, Frame* source, const Origin& source_origin);

}  // namespace bulkhead::web
