// What clients can attach to: the browser, and for each tab a "tab" target with a "page" inside it, as in
// Chromium. It exists only while a client is connected, and belongs to the ui thread.
#pragma once

#include <boost/describe/enum.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "browser-process/commands/command_runner.h"
#include "browser-process/devtools/sessions/browser_contexts.h"
#include "common/json/json_object.h"

namespace bulkhead::devtools {

class InspectedPage;

BOOST_DEFINE_ENUM_CLASS(TargetType, browser, tab, page)

struct Target {
  static std::optional<Target> parse(std::string_view id);

  std::string id() const;  // "browser", or such as "page-1" for tab 1.
  auto operator<=>(const Target&) const = default;

  TargetType type = TargetType::browser;
  TabId tab;
};

enum class TargetChange { created, changed, crashed, destroyed };

// All that DevTools has of the browser. It outlives every client.
struct Services {
  UiThread& ui;
  CommandRunner& commands;
  TraceSession& trace;
  std::function<void()> close_browser;
  BrowserContexts contexts{commands};
};

class Targets {
 public:
  explicit Targets(Services& services);
  Targets(const Targets&) = delete;
  ~Targets();

  Services& services() const { return services_; }

  std::vector<Target> all() const;
  // Throws a ProtocolError if there is none.
  Target find(std::string_view id) const;
  JsonObject info_of(const Target& target) const;

  // Observers are called from a task of their own, or from refresh(). They may close sessions.
  [[nodiscard]] Subscription on_change(std::function<void(const Target&, TargetChange)> observer) {
    return changes_.add(std::move(observer));
  }

  // Tells the observers now of what has happened to a tab.
  void refresh(TabId id);

  // The target counts as attached while the result is kept.
  [[nodiscard]] Subscription attach(const Target& target);
  std::shared_ptr<InspectedPage> inspect(TabId tab);

 private:
  // What clients were last told.
  struct Listing {
    bool operator==(const Listing&) const = default;

    std::string url;
    std::string title;
    TabId opener;
    BrowserContextId context;
    bool has_crashed = false;
    bool is_attached = false;
  };

  std::shared_ptr<InspectedPage> inspected(TabId tab) const;  // Null if nobody is attached.
  void on_frame_event(const FrameEvent& event);
  void on_tab_event(const TabEvent& event);
  void refresh_soon(TabId id);
  Listing listing_of(const Tab& tab) const;
  void announce(TabId tab, TargetChange change) const;

  Services& services_;
  std::map<TabId, Listing> listed_;
  std::map<TabId, std::unique_ptr<PendingReply>> opening_popups_;
  std::map<Target, std::size_t> attachments_;
  std::map<TabId, std::weak_ptr<InspectedPage>> pages_;
  ObserverList<Target, TargetChange> changes_;
  Subscription tab_events_;
  Subscription frame_events_;
  TaskScope tasks_;
};

}  // namespace bulkhead::devtools
