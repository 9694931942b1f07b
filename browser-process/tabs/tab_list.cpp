#include "browser-process/tabs/tab_list.h"

namespace bulkhead {

Tab& TabList::create(const TabSettings& settings) {
  const TabId id = ids_.next();
  Tab& tab = tabs_.try_emplace(id, context_, id, settings).first->second;
  show(tab);
  return tab;
}

void TabList::close(Tab& tab) {
  const TabId id = tab.id();
  auto neighbour = tabs_.erase(tabs_.find(id));
  if (id == visible_ && !tabs_.empty()) {
    if (neighbour == tabs_.end()) --neighbour;
    show(neighbour->second);
  }
  context_.events.notify({id, event::Changed{}});
}

void TabList::show(Tab& tab) {
  if (Tab* previous = find(visible_); previous != nullptr && previous != &tab) previous->set_visible(false);
  visible_ = tab.id();
  tab.set_visible(true);
}

Tab* TabList::find(TabId id) {
  const auto found = tabs_.find(id);
  return found != tabs_.end() ? &found->second : nullptr;
}

}  // namespace bulkhead
