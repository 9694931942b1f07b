// What happens in tabs, as every front end hears of it. Values; any thread.
#pragma once

#include <boost/describe/enum.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "browser-process/tabs/tab_settings.h"
#include "ipc/messages/page.h"

namespace bulkhead {

namespace event {

struct Console {
  msg::ConsoleLevel level;
  std::string text;
  bool is_narrated = false;   // The tab's narration holds this line too.
  bool is_inspected = false;  // DevTools clients have heard of the call that printed it.
};

struct Problem {
  msg::ProblemKind kind;
  std::string text;
  bool is_narrated = false;
};

struct Narration {
  std::string text;
};

struct Dialog {
  msg::DialogKind kind;
  std::string message;
  std::string default_text;
};

struct Committed {
  Url url;
  std::uint16_t http_status = 0;  // Zero if there was no response.
  bool by_page = false;
  std::optional<Error> error;  // If it is an error page.
};

struct LoadFailed {
  std::string cause;
};

struct Crashed {
  std::string cause;
};

BOOST_DEFINE_ENUM_CLASS(DownloadState, started, finished, failed)

// Each download starts, and then either finishes or fails. It goes on if its tab is closed.
struct Download {
  DownloadState state;
  Url url;
  std::string path;  // Once it has finished.
  std::uint64_t bytes = 0;
  std::string cause;  // If it has failed.
};

// It has been frozen, resumed or discarded.
struct Lifecycle {
  TabState state;
  std::string reason;
};

// Something about the whole browser, such as a memory budget that cannot be held. It belongs to no tab.
struct Notice {
  std::string text;
};

// Its state has changed in some other way, or it has closed.
struct Changed {};

}  // namespace event

struct TabEvent {
  using What = std::variant<event::Console, event::Problem, event::Narration, event::Dialog, event::Committed,
                            event::LoadFailed, event::Crashed, event::Download, event::Lifecycle,
                            event::Notice, event::Changed>;

  TabId tab;
  What what;
};

}  // namespace bulkhead
