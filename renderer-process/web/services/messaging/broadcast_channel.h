// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
#pragma once

#include "ipc/messages/messaging.h"

namespace bulkhead::web {

// To the channels of a document and of its workers. Any thread.
void deliver_broadcast(const msg::DeliverBroadcast& broadcast);

}  // namespace bulkhead::web
