#include "browser-process/tabs/tab_list.h"

#include <algorithm>

#include "browser-process/storage/storage_service.h"

namespace bulkhead {
namespace {

TabSettings settings_for_popup(const Tab& opener) {
  return {.accepts_dialogs = opener.settings().accepts_dialogs,
          .stays_visible = opener.settings().stays_visible,
          .browser_context = opener.settings().browser_context};
}

}  // namespace

Tab& TabList::create(const TabSettings& settings) {
  return add(settings, {.id = frames_.new_frame_id(), .group = frames_.new_group()}, {});
}

Tab& TabList::create_popup(const Tab& opener, const FrameSetup& main_frame, DocumentId blank_document) {
  Tab& popup = add(settings_for_popup(opener), main_frame, opener.family());
  storage_.open_popup(opener.id(), popup.id(), blank_document);
  return popup;
}

Tab& TabList::create_unrelated_popup(const Tab& opener, std::string name, msg::SandboxFlags sandbox) {
  const FrameSetup main_frame{.id = frames_.new_frame_id(),
                              .group = frames_.new_group(),
                              .name = std::move(name),
                              .sandbox = sandbox};
  return add(settings_for_popup(opener), main_frame, opener.family());
}

Tab& TabList::add(const TabSettings& settings, const FrameSetup& main_frame, TabId family) {
  const TabId id = ids_.next();
  Tab& tab =
      tabs_.try_emplace(id, id, family ? family : id, settings, main_frame, frames_, events_).first->second;
  ++family_sizes_[tab.family()];
  tab.main_frame().set_viewport(new_tab_size_);
  show(tab);
  return tab;
}

void TabList::request_close(Tab& tab) {
  if (!BeforeUnloadCheck::is_needed(tab.main_frame())) return close(tab);
  tab.confirm_closing(ui_, [this, &tab] { close(tab); });
}

void TabList::close(Tab& tab) {
  const TabId id = tab.id();
  const bool was_in_front = !shown_.empty() && shown_.back() == id;
  std::erase(shown_, id);
  if (--family_sizes_.at(tab.family()) == 0) family_sizes_.erase(tab.family());
  auto neighbour = tabs_.erase(tabs_.find(id));
  views_.on_tab_closed(id);
  storage_.close_tab(id);
  if (was_in_front && !tabs_.empty()) {
    if (neighbour == tabs_.end()) --neighbour;
    show(neighbour->second);
  }
  events_.notify({id, event::Changed{}});
}

void TabList::close_all() {
  shown_.clear();  // So that no tab comes to the front on its way out.
  while (!tabs_.empty()) {
    close(tabs_.begin()->second);
  }
}

void TabList::show(Tab& tab) {
  if (!shown_.empty() && shown_.back() != tab.id()) set_visible(tabs_.at(shown_.back()), false);
  std::erase(shown_, tab.id());
  shown_.push_back(tab.id());
  set_visible(tab, true);
  if (tab.state() == TabState::discarded) navigator_.restore(tab);
}

void TabList::set_visible(Tab& tab, bool visible) {
  if (tab.is_visible() == visible || (!visible && tab.settings().stays_visible)) return;
  tab.set_visible(visible);
  views_.on_visibility_changed(tab);
}

const Tab* TabList::find(TabId id) const {
  const auto found = tabs_.find(id);
  return found != tabs_.end() ? &found->second : nullptr;
}

Tab* TabList::find(TabId id) {
  const auto found = tabs_.find(id);
  return found != tabs_.end() ? &found->second : nullptr;
}

}  // namespace bulkhead
