// How a tab is set up, and the states that it can be in. Values; any thread.
#pragma once

#include <boost/describe/enum.hpp>

#include "browser-process/storage/document_token.h"
#include "ipc/messages/page.h"

namespace bulkhead {

BOOST_DEFINE_ENUM_CLASS(TabState, loading, ready, failed, hung, crashed, frozen, discarded)

struct TabSettings {
  msg::ExplainMode explain = msg::ExplainMode::off;  // What its renderer narrates.
  bool narrates_browser = false;                     // Navigations and input too, by process and thread.
  bool accepts_dialogs = false;                      // At once, for when nobody is there to answer.
  bool stays_visible = false;                        // Even behind another tab.
  BrowserContextId browser_context;
};

}  // namespace bulkhead
