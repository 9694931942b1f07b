// `ps` and `kill`. They belong to the ui thread.
#pragma once

#include <memory>

#include "browser-process/commands/pending_reply.h"

namespace bulkhead {

std::unique_ptr<PendingReply> list_processes(Browser& browser, ReplyHandler handler);

// Only the zygote and the renderers can be killed.
Result<std::unique_ptr<PendingReply>> kill_process(Browser& browser, int pid, ReplyHandler handler);

}  // namespace bulkhead
