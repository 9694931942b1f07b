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

namespace bulkhead {

// Takes the navigations that pages ask for.
class NavigationDelegate {
 public:
  virtual ~NavigationDelegate() = default;

  virtual void on_navigation_requested(DocumentHost& from, const Url& url, msg::HistoryHandling history) = 0;
  virtual void on_traversal_requested(DocumentHost& from, int delta) = 0;
};

// What all tabs share. It outlives them.
struct TabContext {
  UiThread& ui;
  NetworkService& network;
  RendererPool& renderers;
  NavigationDelegate& navigator;
  ObserverList<TabEvent> events;
  IdMinter<FrameId> frame_ids{RendererId{}};
  IdMinter<DocumentId> document_ids{RendererId{}};
};

class Tab {
 public:
  Tab(TabContext& context, TabId id, const TabSettings& settings)
      : context_(context), id_(id), settings_(settings), frames_(*this, context.frame_ids.next()) {}

  TabId id() const { return id_; }
  TabContext& context() const { return context_; }
  const TabSettings& settings() const { return settings_; }
  BrowsingContextGroup& group() { return group_; }
  SessionHistory& history() { return history_; }
  const FrameTree& frames() const { return frames_; }
  Frame& main_frame() { return frames_.main_frame(); }
  const Frame& main_frame() const { return frames_.main_frame(); }

  // What an address bar would show.
  Url url() const;
  TabState state() const;
  // Why it is `failed` or `crashed`.
  std::optional<Error> failure() const;

  bool is_visible() const { return is_visible_; }
  void set_visible(bool visible);
  void set_explained(bool explained);

  void report(TabEvent::What what) const { context_.events.notify({id_, std::move(what)}); }

  // Tells of a step taken by one of the browser's threads, or by a renderer's main thread, if the tab is
  // being explained.
  void narrate(std::string_view thread, std::string_view step) const;
  void narrate(const RendererHost& renderer, std::string_view step) const;

 private:
  void narrate_at(std::string_view place, std::string_view step) const;

  TabContext& context_;
  const TabId id_;
  TabSettings settings_;
  bool is_visible_ = false;
  BrowsingContextGroup group_;
  SessionHistory history_;
  FrameTree frames_;
};

}  // namespace bulkhead
