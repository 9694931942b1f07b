// The open tabs, one of which is visible. It belongs to the ui thread.
#pragma once

#include <map>

#include "browser-process/tabs/tab.h"

namespace bulkhead {

class TabList {
 public:
  explicit TabList(TabContext& context) : context_(context) {}

  // A tab with no document yet. It becomes the visible one.
  Tab& create(const TabSettings& settings);
  void close(Tab& tab);
  void show(Tab& tab);

  Tab* find(TabId id);
  const std::map<TabId, Tab>& all() const { return tabs_; }

 private:
  TabContext& context_;
  std::map<TabId, Tab> tabs_;
  IdMinter<TabId> ids_;
  TabId visible_;
};

}  // namespace bulkhead
