// What `bulkhead run` loads, and the server that it needs for `--root`. It belongs to the ui thread.
#pragma once

#include <filesystem>
#include <optional>
#include <variant>

#include "browser-process/shell/options.h"
#include "tools/site-server/client/site_server.h"

namespace bulkhead {

struct RunTarget {
  Url url;
  bool is_script = false;
  std::optional<SiteServer> server;
};

struct UnusableTarget {
  Outcome outcome;
  Error error;
};

std::variant<RunTarget, UnusableTarget> prepare_run_target(const RunArguments& options, msg::LoopProfile loop,
                                                           const std::filesystem::path& folder);

// The loops of Node.js and of Windows Script Host do not.
bool hosts_pages(msg::LoopProfile loop);

}  // namespace bulkhead
