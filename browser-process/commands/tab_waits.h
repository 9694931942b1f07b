// The commands that wait for a page to load, to answer or to close. They belong to the ui thread.
#pragma once

#include <memory>

#include "browser-process/commands/pending_reply.h"

namespace bulkhead {

TabInfo describe_tab(const Tab& tab);

// Replies with a Page that carries `note`, once the tab has no navigation pending and has had its load event.
std::unique_ptr<PendingReply> wait_for_load(Browser& browser, TabId tab, ReplyTo to, std::string note = {});

std::unique_ptr<PendingReply> wait_for_answer(Browser& browser, TabId tab, msg::Question question,
                                              ReplyTo to);

// Replies once all of the tab's documents are idle together.
std::unique_ptr<PendingReply> wait_until_idle(Browser& browser, TabId tab, ReplyTo to);

// Replies once the tab has closed, or has been kept open.
std::unique_ptr<PendingReply> wait_for_close(Browser& browser, TabId tab, ReplyTo to);

}  // namespace bulkhead
