// The commands that give a tab input or take its picture. They belong to the ui thread.
#pragma once

#include <memory>

#include "browser-process/commands/command.h"
#include "browser-process/commands/pending_reply.h"

namespace bulkhead {

// Each input goes once the page has handled the one before, and so does the reply.
std::unique_ptr<PendingReply> send_inputs(Browser& browser, const command::SendInput& send, ReplyTo to);
std::unique_ptr<PendingReply> click(Browser& browser, const command::Click& click, ReplyTo to);

// These three work while the page's main thread is stuck.
std::unique_ptr<PendingReply> scroll(Browser& browser, const command::Scroll& scroll, ReplyTo to);
std::unique_ptr<PendingReply> take_screenshot(Browser& browser, const command::Screenshot& screenshot,
                                              ReplyTo to);
std::unique_ptr<PendingReply> capture_picture(Browser& browser, const command::Capture& capture, ReplyTo to);

}  // namespace bulkhead
