// The open tabs, one of which is visible. It belongs to the ui thread.
#pragma once

#include <map>
#include <vector>

#include "browser-process/tabs/navigation_delegate.h"
#include "browser-process/tabs/tab.h"
#include "browser-process/tabs/view_delegate.h"

namespace bulkhead {

class StorageService;

class TabList {
 public:
  TabList(UiThread& ui, FrameDirectory& frames, const ObserverList<TabEvent>& events, ViewDelegate& views,
          NavigationDelegate& navigator, StorageService& storage)
      : ui_(ui), frames_(frames), events_(events), views_(views), navigator_(navigator), storage_(storage) {}

  void set_new_tab_size(Size size) { new_tab_size_ = size; }

  // Each of these three makes a tab that has no document yet, and shows it.
  Tab& create(const TabSettings& settings);
  // For window.open(). The popup starts with a copy of its opener's sessionStorage.
  Tab& create_popup(const Tab& opener, const FrameSetup& main_frame, DocumentId blank_document);
  // For `noopener`. The popup gets a browsing context group of its own.
  Tab& create_unrelated_popup(const Tab& opener, std::string name, msg::SandboxFlags sandbox);
  // How many open tabs have the same Tab::family().
  std::size_t family_size(const Tab& tab) const { return family_sizes_.at(tab.family()); }

  // Closes it at once, unless it listens for beforeunload.
  void request_close(Tab& tab);
  void close(Tab& tab);
  void close_all();
  void show(Tab& tab);

  // Hears of each tab that has a new document, in any frame.
  ObserverList<TabId>& commits() { return commits_; }

  Tab* find(TabId id);
  const Tab* find(TabId id) const;
  Tab* in_front() { return shown_.empty() ? nullptr : find(shown_.back()); }
  const std::map<TabId, Tab>& all() const { return tabs_; }

 private:
  Tab& add(const TabSettings& settings, const FrameSetup& main_frame, TabId family);
  void set_visible(Tab& tab, bool visible);

  UiThread& ui_;
  FrameDirectory& frames_;
  const ObserverList<TabEvent>& events_;
  ViewDelegate& views_;
  NavigationDelegate& navigator_;
  StorageService& storage_;
  Size new_tab_size_ = msg::kDefaultViewport;
  std::map<TabId, std::size_t> family_sizes_;
  std::map<TabId, Tab> tabs_;
  ObserverList<TabId> commits_;
  IdMinter<TabId> ids_;
  std::vector<TabId> shown_;  // Every tab, with the one in front last.
};

}  // namespace bulkhead
