// The commands that wait for a page. Each fails as soon as the page cannot answer: its renderer has died, its
// tab has closed, or a dialog is holding it. They belong to the ui thread.
#pragma once

#include <memory>

#include "browser-process/commands/pending_reply.h"

namespace bulkhead {

TabInfo describe_tab(const Tab& tab);

// Replies with a Page that carries `note`, once the tab has no navigation pending and has had its load event.
std::unique_ptr<PendingReply> wait_for_load(Browser& browser, TabId tab, ReplyTo to, std::string note = {});

std::unique_ptr<PendingReply> wait_for_answer(Browser& browser, TabId tab, msg::Question question,
                                              ReplyTo to);

}  // namespace bulkhead
