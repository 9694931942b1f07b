// What commands answer. Text and JSON are renderings of these. Values; any thread.
#pragma once

#include <boost/describe/enum.hpp>

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "browser-process/process/placement.h"
#include "browser-process/process/process_usage.h"
#include "browser-process/tabs/tab_event.h"
#include "browser-process/tabs/tab_settings.h"
#include "browser-process/views/bitmap.h"
#include "common/cookie.h"
#include "tools/site-server/client/bundled_pages.h"

namespace bulkhead {

struct TabInfo {
  TabId id;
  Url url;
  std::string title;
  int pid = 0;  // Zero if it has no process.
  TabState state = TabState::loading;
  bool is_visible = false;
  bool is_pinned = false;
  bool has_dialog = false;
  std::optional<Error> failure;
  std::optional<Url> navigating_to;
};

BOOST_DEFINE_ENUM_CLASS(ProcessType, browser, zygote, spare, renderer)

struct FrameInfo {
  TabId tab;
  Url url;
  PlacementReason reason;
  std::string title;
  bool is_main = false;
};

struct ProcessInfo {
  int pid = 0;
  ProcessType type = ProcessType::browser;
  std::optional<ProcessLock> site;
  bool is_hung = false;
  msg::SandboxLevel sandbox = msg::SandboxLevel::none;
  std::vector<FrameInfo> frames;
  ProcessUsage usage;
  std::uint64_t js_heap_kib = 0;
  std::vector<std::pair<std::string, std::uint64_t>> memory_kib;  // By owner, from a renderer's ledger.
  std::uint64_t network_bytes = 0;
  std::uint64_t ipc_messages = 0;
  std::uint64_t long_tasks = 0;
  std::uint64_t frames_presented = 0;
  std::uint64_t frames_dropped = 0;
};

namespace reply {

struct Done {};

struct Failure {
  std::string cause;
  TabId tab;                            // The tab that it is about, if there is one.
  std::optional<event::Dialog> dialog;  // If a dialog in that tab is what stopped the command.
};

struct Page {
  TabInfo tab;
  std::string note;  // What a scene is about.
};

struct Value {
  std::string json;
};

struct Tabs {
  std::vector<TabInfo> tabs;
};

struct Policy {
  PlacementPolicy placement;
  std::size_t spare_renderers = 0;
  std::optional<std::uint64_t> memory_budget_kib;
};

struct Processes {
  std::vector<ProcessInfo> processes;
  Policy policy;
  std::uint64_t total_pss_kib = 0;  // With the processes that a filter has left out.
  std::size_t renderer_count = 0;
};

struct Memory {
  std::vector<ProcessInfo> processes;
};

struct Discards {
  struct Entry {
    TabInfo tab;
    std::uint64_t frees_kib = 0;
    std::string reason;
  };

  std::vector<Entry> order;
};

struct Picture {
  Bitmap bitmap;
};

struct Cookies {
  std::vector<Cookie> cookies;
};

struct Scenes {
  std::vector<BundledPage> scenes;
};

}  // namespace reply

using Reply = std::variant<reply::Done, reply::Failure, reply::Page, reply::Value, reply::Tabs,
                           reply::Processes, reply::Policy, reply::Memory, reply::Discards, reply::Picture,
                           reply::Cookies, reply::Scenes>;

}  // namespace bulkhead
