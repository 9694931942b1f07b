// `ps` and `kill`. They belong to the ui thread.
#pragma once

#include <memory>

#include "browser-process/commands/command.h"
#include "browser-process/commands/pending_reply.h"

namespace bulkhead {

std::unique_ptr<PendingReply> list_processes(Browser& browser, const command::ListProcesses& list,
                                             ReplyHandler handler);

// For a command whose reply is made from such a listing.
using ListingReply = std::function<Reply(reply::Processes)>;
std::unique_ptr<PendingReply> measure_all_processes(Browser& browser, ReplyHandler handler,
                                                    ListingReply make_reply);

reply::Policy current_policy(Browser& browser);

// Only the zygote and the renderers can be killed.
Result<std::unique_ptr<PendingReply>> kill_process(Browser& browser, int pid, ReplyHandler handler);

}  // namespace bulkhead
