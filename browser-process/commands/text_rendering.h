// Replies and events as text for people. Every line ends in a line feed. Pages' text is in it unchanged, so
// escape it before it reaches a terminal. Any thread.
#pragma once

#include <string>

#include "browser-process/commands/reply.h"

namespace bulkhead {

std::string reply_to_text(const Reply& reply);

// Empty for an event that is not reported.
std::string event_to_text(const TabEvent& event);

// Such as `confirm: Are you sure?`, with no line feed added.
std::string describe_dialog(const event::Dialog& dialog);
std::string describe_download(const event::Download& download);

}  // namespace bulkhead
