// A tab: a frame tree with its history. It belongs to the ui thread.
#pragma once

#include <boost/describe/enum.hpp>

#include <memory>
#include <optional>
#include <string_view>

#include "browser-process/tabs/frame_tree.h"
#include "browser-process/tabs/session_history.h"
#include "browser-process/tabs/site_instance.h"
#include "browser-process/tabs/tab_event.h"
#include "browser-process/tabs/tab_settings.h"
#include "browser-process/tabs/unloading.h"

namespace bulkhead {

class Tab {
 public:
  Tab(TabId id, TabId family, const TabSettings& settings, FrameSetup main_frame, FrameDirectory& directory,
      const ObserverList<TabEvent>& events)
      : directory_(directory),
        events_(events),
        id_(id),
        family_(family),
        settings_(settings),
        frames_(*this, directory, std::move(main_frame)) {}

  TabId id() const { return id_; }
  // The tab that the user opened, and from which this one descends through popups.
  TabId family() const { return family_; }
  bool was_opened_by_page() const { return family_ != id_; }
  const TabSettings& settings() const { return settings_; }
  SessionHistory& history() { return history_; }
  const SessionHistory& history() const { return history_; }
  const FrameTree& frames() const { return frames_; }
  Frame& main_frame() { return frames_.main_frame(); }
  const Frame& main_frame() const { return frames_.main_frame(); }
  Frame* find_frame(FrameId id) const;  // Null unless it is in this tab.

  // What an address bar would show.
  Url url() const;
  TabState state() const;
  // Why it is `failed`, `crashed` or `discarded`.
  std::optional<Error> failure() const;

  bool is_visible() const { return is_visible_; }
  void set_visible(bool visible);  // For TabList.
  void set_explained(bool explained);

  // Records where one of its frames is about to go.
  void record_in_history(const Frame& frame, const FrameEntry& next, DocumentId document,
                         msg::HistoryHandling handling);

  void announce_history_length() const;  // To its documents.

  bool was_discarded() const { return title_when_discarded_.has_value(); }  // Until its next page commits.
  TimePoint last_shown() const { return last_shown_; }
  bool is_pinned() const { return is_pinned_; }  // No policy then freezes or discards it.
  void set_pinned(bool pinned) { is_pinned_ = pinned; }
  // Whether the user has typed into its page, or the page listens for beforeunload.
  bool may_hold_unsaved_work() const;
  void note_typing() { was_typed_into_ = true; }
  void note_new_page();
  std::string title() const;

  // In these, `reason` completes "it was frozen ..." and the like.
  void freeze(const std::string& reason);
  void resume(const std::string& reason);  // It does nothing unless the tab is frozen.
  // Drops its documents, and keeps its history and its title.
  void discard(const std::string& reason);
  // Fires beforeunload, and calls back later unless the user chooses to stay.
  void confirm_closing(UiThread& ui, std::function<void()> on_confirmed);
  bool is_closing() const { return closing_.has_value(); }

  void report(TabEvent::What what) const { events_.notify({id_, std::move(what)}); }

  // Tells of a step taken by one of the browser's threads, or by a renderer's main thread, if the tab is
  // being explained.
  void narrate(std::string_view thread, std::string_view step) const;
  void narrate(const RendererHost& renderer, std::string_view step) const;

 private:
  void narrate_at(std::string_view place, std::string_view step) const;

  const FrameDirectory& directory_;
  const ObserverList<TabEvent>& events_;
  const TabId id_;
  const TabId family_;
  TabSettings settings_;
  bool is_visible_ = false;
  bool is_pinned_ = false;
  bool is_frozen_ = false;
  bool was_typed_into_ = false;
  std::optional<std::string> title_when_discarded_;
  TimePoint last_shown_;
  SessionHistory history_;
  FrameTree frames_;
  std::optional<BeforeUnloadCheck> closing_;
};

}  // namespace bulkhead
