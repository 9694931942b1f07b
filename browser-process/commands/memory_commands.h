// The commands that show where memory goes, and that save it. The ui thread.
#pragma once

#include <memory>

#include "browser-process/commands/command.h"
#include "browser-process/commands/pending_reply.h"

namespace bulkhead {

Status freeze_by_hand(Tab& tab);
Status discard_by_hand(Tab& tab);
Status change_policy(Browser& browser, const command::SetPolicy& change);

std::unique_ptr<PendingReply> list_discards(Browser& browser, ReplyHandler handler);
Result<std::unique_ptr<PendingReply>> measure_memory(Browser& browser, const Tab& tab, bool sheds,
                                                     ReplyHandler handler);

}  // namespace bulkhead
