// For a browser that nobody attends: reloads the visible tab whenever it has crashed, hung or failed to load.
// It belongs to the ui thread.
#pragma once

#include <optional>

#include "browser-process/tabs/tab_list.h"
#include "common/io_timer.h"

namespace bulkhead {

class CrashReloader {
 public:
  CrashReloader(UiThread& ui, TabList& tabs, NavigationDelegate& navigator);

 private:
  void look();
  void reload(Tab& tab, std::string_view trouble);

  TabList& tabs_;
  NavigationDelegate& navigator_;
  IoTimer next_look_;
  Duration pause_;  // Before the next reload. It grows until the tab has been well for a while.
  std::optional<TimePoint> troubled_since_;
  TimePoint last_reload_;
};

}  // namespace bulkhead
