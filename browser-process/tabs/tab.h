// A tab: a frame tree with its history. It belongs to the ui thread.
#pragma once

#include <boost/describe/enum.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string_view>

#include "browser-process/tabs/frame_tree.h"
#include "browser-process/tabs/session_history.h"
#include "browser-process/tabs/site_instance.h"
#include "browser-process/tabs/tab_event.h"
#include "browser-process/tabs/tab_settings.h"
#include "browser-process/tabs/unloading.h"
#include "browser-process/tabs/view_delegate.h"

namespace bulkhead {

class TabList;

// Takes the navigations that pages ask for.
class NavigationDelegate {
 public:
  virtual ~NavigationDelegate() = default;

  virtual void on_navigation_requested(DocumentHost& from, Frame& target,
                                       const msg::RequestNavigation& request) = 0;
  virtual void on_traversal_requested(DocumentHost& from, int delta) = 0;
  // If not, the page is told why.
  virtual bool may_open_in_new_tab(const DocumentHost& from, const Url& url) = 0;
  virtual void on_unrelated_tab_opened(Tab& tab, const Url& url) = 0;
  // Reloads a tab that was discarded.
  virtual void restore(Tab& tab) = 0;
};

// What all tabs share. It outlives them.
struct TabContext {
  Frame* find_frame(FrameId id) const;
  // A main frame in a group of its own.
  FrameSetup unrelated_main_frame();

  UiThread& ui;
  NetworkService& network;
  StorageService& storage;
  RendererPool& renderers;
  NavigationDelegate& navigator;
  ViewDelegate& views;
  Size new_tab_size;
  TabList* tabs = nullptr;
  ObserverList<TabEvent> events;
  ObserverList<FrameEvent> frame_events;
  std::map<FrameId, Frame*> frames;
  std::map<DocumentId, UnloadingDocument> unloading;
  IdMinter<GroupId> group_ids{RendererId{}};
  IdMinter<FrameId> frame_ids{RendererId{}};
  IdMinter<DocumentId> document_ids{RendererId{}};
};

class Tab {
 public:
  Tab(TabContext& context, TabId id, TabId family, const TabSettings& settings, FrameSetup main_frame)
      : context_(context),
        id_(id),
        family_(family),
        settings_(settings),
        frames_(*this, std::move(main_frame)) {}

  TabId id() const { return id_; }
  // The tab that the user opened, and from which this one descends through popups.
  TabId family() const { return family_; }
  bool was_opened_by_page() const { return family_ != id_; }
  TabContext& context() const { return context_; }
  const TabSettings& settings() const { return settings_; }
  SessionHistory& history() { return history_; }
  const FrameTree& frames() const { return frames_; }
  Frame& main_frame() { return frames_.main_frame(); }
  const Frame& main_frame() const { return frames_.main_frame(); }

  // What an address bar would show.
  Url url() const;
  TabState state() const;
  // Why it is `failed`, `crashed` or `discarded`.
  std::optional<Error> failure() const;

  bool is_visible() const { return is_visible_; }
  void set_visible(bool visible);
  void set_explained(bool explained);

  // Records where one of its frames is about to go.
  void record_in_history(const Frame& frame, const FrameEntry& next, DocumentId document,
                         msg::HistoryHandling handling);

  // Drops its documents, and keeps its history.
  void discard();
  // Fires beforeunload, and calls back later unless the user chooses to stay.
  void confirm_closing(std::function<void()> on_confirmed);
  bool is_closing() const { return closing_.has_value(); }

  void report(TabEvent::What what) const { context_.events.notify({id_, std::move(what)}); }

  // Tells of a step taken by one of the browser's threads, or by a renderer's main thread, if the tab is
  // being explained.
  void narrate(std::string_view thread, std::string_view step) const;
  void narrate(const RendererHost& renderer, std::string_view step) const;

 private:
  void narrate_at(std::string_view place, std::string_view step) const;

  TabContext& context_;
  const TabId id_;
  const TabId family_;
  TabSettings settings_;
  bool is_visible_ = false;
  bool was_discarded_ = false;
  SessionHistory history_;
  FrameTree frames_;
  std::optional<BeforeUnloadCheck> closing_;
};

}  // namespace bulkhead
