#include "browser-process/tabs/tab_list.h"

#include <algorithm>
#include <set>

#include "browser-process/storage/storage_service.h"

namespace bulkhead {
namespace {

void add_processes_of(const Tab& tab, std::set<RendererId>& processes) {
  for (const DocumentHost* document : tab.frames().documents()) {
    if (document->renderer().is_usable()) processes.insert(document->renderer().id());
  }
}

}  // namespace

Tab& TabList::create(const TabSettings& settings) {
  return add(settings, context_.unrelated_main_frame(), {});
}

Tab* TabList::create_popup(const Tab& opener, const FrameSetup& main_frame) {
  const auto is_related = [&](const auto& entry) { return entry.second.family() == opener.family(); };
  if (std::cmp_greater_equal(std::ranges::count_if(tabs_, is_related), msg::kMostTabsPerGroup))
    return nullptr;
  const TabSettings settings{.accepts_dialogs = opener.settings().accepts_dialogs,
                             .stays_visible = opener.settings().stays_visible,
                             .browser_context = opener.settings().browser_context};
  return &add(settings, main_frame, opener.family());
}

Tab& TabList::add(const TabSettings& settings, const FrameSetup& main_frame, TabId family) {
  const TabId id = ids_.next();
  Tab& tab = tabs_.try_emplace(id, context_, id, family ? family : id, settings, main_frame).first->second;
  show(tab);
  return tab;
}

void TabList::request_close(Tab& tab) {
  if (!BeforeUnloadCheck::is_needed(tab.main_frame())) return close(tab);
  tab.confirm_closing([this, &tab] { close(tab); });
}

void TabList::close(Tab& tab) {
  const TabId id = tab.id();
  const bool was_in_front = shown_.back() == id;
  std::erase(shown_, id);
  auto neighbour = tabs_.erase(tabs_.find(id));
  context_.views.on_tab_closed(id);
  context_.storage.close_tab(id);
  if (was_in_front && !tabs_.empty()) {
    if (neighbour == tabs_.end()) --neighbour;
    show(neighbour->second);
  }
  context_.events.notify({id, event::Changed{}});
}

void TabList::show(Tab& tab) {
  if (!shown_.empty() && shown_.back() != tab.id()) tabs_.at(shown_.back()).set_visible(false);
  std::erase(shown_, tab.id());
  shown_.push_back(tab.id());
  tab.set_visible(true);
  if (tab.state() == TabState::discarded) context_.navigator.restore(tab);
}

void TabList::hold_process_limit(const Tab& spared) {
  const PlacementPolicy& policy = context_.renderers.options().placement;
  if (policy.over_limit != OverLimit::discard) return;

  std::set<RendererId> needed;
  for (const auto& [id, tab] : tabs_) {
    if (tab.is_visible() || &tab == &spared) add_processes_of(tab, needed);
  }
  for (const TabId id : shown_) {
    if (processes_in_use() <= policy.process_limit) return;
    std::set<RendererId> own;
    add_processes_of(tabs_.at(id), own);
    if (!std::ranges::includes(needed, own)) tabs_.at(id).discard();
  }
}

std::size_t TabList::processes_in_use() const {
  std::set<RendererId> processes;
  for (const auto& [id, tab] : tabs_) {
    add_processes_of(tab, processes);
  }
  return processes.size();
}

Tab* TabList::find(TabId id) {
  const auto found = tabs_.find(id);
  return found != tabs_.end() ? &found->second : nullptr;
}

}  // namespace bulkhead
