// Everything that a front end can ask of the browser. Values; any thread.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "browser-process/network/types/network_types.h"
#include "browser-process/process/placement.h"
#include "browser-process/tabs/tab_settings.h"
#include "common/cookie.h"
#include "common/ids.h"
#include "common/url/url.h"
#include "ipc/messages/page.h"

namespace bulkhead {

namespace command {

// These four reply with a Page, after the load event.

struct Open {
  Url url;
  TabSettings settings;
  bool is_script = false;
  bool waits_for_load = true;  // If not, it replies at once.
};

struct GoTo {
  TabId tab;
  Url url;
  Url referrer;
  FrameId frame;  // The main frame, if it is zero.
};

struct Traverse {
  TabId tab;
  int delta = 0;  // Steps through its history. Zero reloads.
};

struct AwaitLoad {
  TabId tab;
};

// Cancels the main frame's navigation, if it has not committed.
struct Stop {
  TabId tab;
};

// Replies with a Value. A question that waits for something follows the tab from one document to the next.
struct Ask {
  TabId tab;
  msg::Question question;
};

// These three reply once the page has handled the input.

struct Click {
  TabId tab;
  std::variant<Point, std::string> target;  // Or a selector, whose first match is scrolled into view.
};

struct SendInput {
  TabId tab;
  std::vector<msg::Input> inputs;
  bool waits_for_dialogs = false;  // For a front end that can answer a dialog meanwhile. Otherwise it fails.
};

struct Scroll {
  TabId tab;
  float distance = 0;
  std::optional<Point> at;  // Where the wheel turns. By default, in the middle of the viewport.
};

struct Screenshot {
  TabId tab;
  std::filesystem::path file;
};

// Replies with a Picture of the viewport.
struct Capture {
  TabId tab;
};

struct Resize {
  TabId tab;
  Size viewport;
};

struct Switch {
  TabId tab;
};

struct Close {
  TabId tab;
  bool fires_before_unload = true;
};

struct Explain {
  TabId tab;
  bool on = false;
};

struct AnswerDialog {
  TabId tab;
  bool accept = false;
  std::optional<std::string> text;  // For a prompt. If there is none, its default is given.
  DocumentId document;  // Whose dialog it is. If it is zero, the first that is open in the tab is answered.
};

// Passes an order to the inspector in the renderer of a frame's document. What the inspector has to say comes
// as frame events.
struct Inspect {
  TabId tab;
  FrameId frame;
  std::string order;  // An encoded msg::InspectorOrder.
};

// Replaces the tab's overrides. Empty ones can be set for a tab that has closed.
struct OverrideRequests {
  TabId tab;
  RequestOverrides overrides;
};

struct ListCookies {
  BrowserContextId browser_context;
};

// It fails if any is refused, though the others are still set.
struct SetCookies {
  BrowserContextId browser_context;
  std::vector<Cookie> cookies;
};

struct DeleteCookies {
  BrowserContextId browser_context;
  CookieFilter filter;
};

// Closes its tabs, and forgets its cookies, cache and storage.
struct DisposeBrowserContext {
  BrowserContextId browser_context;
};

// Replies once the process has gone.
struct Kill {
  int pid = 0;
};

// These two are for a hidden tab. Showing it undoes them.

struct Freeze {
  TabId tab;
};

struct Discard {
  TabId tab;
};

struct Pin {
  TabId tab;
  bool on = true;
};

// Replies with the Memory of the tab's processes.
struct MeasureMemory {
  TabId tab;
  bool sheds = false;  // They first collect garbage, and drop what they can rebuild.
};

// Replies with the Policy, as it is after the changes. A budget or a cap of zero removes it.
struct SetPolicy {
  std::optional<std::uint64_t> memory_budget_kib;
  std::optional<std::size_t> process_limit;
  std::optional<OverLimit> over_limit;
  std::optional<std::size_t> processes_per_site;
  std::optional<std::size_t> spare_renderers;
};

struct ListDiscards {};
struct ListTabs {};

BOOST_DEFINE_ENUM_CLASS(ProcessOrder, type, pid, cpu, pss, js, threads, site)

struct ListProcesses {
  ProcessOrder order = ProcessOrder::type;
  std::string filter;  // Text to find in a process's id, type or site, or in a URL or title of its pages.
};

struct ListScenes {};

struct OpenScene {
  std::string name;
};

}  // namespace command

using Command =
    std::variant<command::Open, command::GoTo, command::Traverse, command::AwaitLoad, command::Stop,
                 command::Ask, command::Click, command::SendInput, command::Scroll, command::Screenshot,
                 command::Capture, command::Resize, command::Switch, command::Close, command::Explain,
                 command::AnswerDialog, command::Inspect, command::OverrideRequests, command::ListCookies,
                 command::SetCookies, command::DeleteCookies, command::DisposeBrowserContext, command::Kill,
                 command::Freeze, command::Discard, command::Pin, command::MeasureMemory, command::SetPolicy,
                 command::ListDiscards, command::ListTabs, command::ListProcesses, command::ListScenes,
                 command::OpenScene>;

}  // namespace bulkhead
