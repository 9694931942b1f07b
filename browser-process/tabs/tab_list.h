// The open tabs, one of which is visible. It belongs to the ui thread.
#pragma once

#include <map>
#include <vector>

#include "browser-process/tabs/tab.h"

namespace bulkhead {

class TabList {
 public:
  explicit TabList(TabContext& context) : context_(context) { context.tabs = this; }

  // A tab with no document yet. It becomes the visible one.
  Tab& create(const TabSettings& settings);
  // Null if the opener's family has too many tabs.
  Tab* create_popup(const Tab& opener, const FrameSetup& main_frame);
  // Closes it at once, unless it listens for beforeunload.
  void request_close(Tab& tab);
  void close(Tab& tab);
  void show(Tab& tab);

  // With --over-limit=discard, discards hidden tabs, least recently shown first, until the limit holds.
  void hold_process_limit(const Tab& spared);

  Tab* find(TabId id);
  Tab* in_front() { return shown_.empty() ? nullptr : find(shown_.back()); }
  const std::map<TabId, Tab>& all() const { return tabs_; }

 private:
  Tab& add(const TabSettings& settings, const FrameSetup& main_frame, TabId family);
  std::size_t processes_in_use() const;

  TabContext& context_;
  std::map<TabId, Tab> tabs_;
  IdMinter<TabId> ids_;
  std::vector<TabId> shown_;  // Every tab, with the one in front last.
};

}  // namespace bulkhead
