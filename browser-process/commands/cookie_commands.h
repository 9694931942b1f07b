// The commands that wait for the network thread's cookie jar. They belong to the ui thread.
#pragma once

#include <memory>

#include "browser-process/commands/command.h"
#include "browser-process/commands/pending_reply.h"

namespace bulkhead {

std::unique_ptr<PendingReply> list_cookies(Browser& browser, const command::ListCookies& list,
                                           ReplyHandler handler);
std::unique_ptr<PendingReply> set_cookies(Browser& browser, const command::SetCookies& set,
                                          ReplyHandler handler);

}  // namespace bulkhead
