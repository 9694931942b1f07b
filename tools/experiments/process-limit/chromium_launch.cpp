#include "tools/experiments/process-limit/chromium_launch.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "common/json/json_reader.h"
#include "common/text.h"
#include "tools/experiments/process-limit/devtools_pipe.h"
#include "tools/experiments/process-limit/policy.h"

namespace bulkhead::experiments {
namespace {

// Not chromium-headless-shell: it gives every tab a process before it knows the URL, whatever the limit.
Result<std::string> find_chromium() {
  if (const char* chosen = std::getenv("BULKHEAD_CHROMIUM")) return std::string(chosen);
  const char* path = std::getenv("PATH");
  for (const char* name : {"chromium", "chromium-browser"}) {
    for (const std::string_view folder : split(path != nullptr ? path : "", ":")) {
      const std::filesystem::path program = std::filesystem::path(folder) / name;
      if (::access(program.c_str(), X_OK) == 0) return program.string();
    }
  }
  return fail("Chromium is not installed: `apt install chromium`, or set BULKHEAD_CHROMIUM");
}

Result<std::vector<std::string>> quiet_chromium(bool stays_on_loopback) {
  const Result<std::string> program = find_chromium();
  if (!program) return program.error();
  std::vector<std::string> argv{*program,
                                "--headless",
                                "--no-startup-window",
                                "--no-first-run",
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-default-apps",
                                "--disable-extensions",
                                "--disable-sync",
                                "--no-pings",
                                "--disable-breakpad",
                                "--disable-gpu",
                                "--window-size=800,600"};
  // These keep a renderer for its own interface, which would take up one place under the limit.
  argv.emplace_back(
      "--disable-features=InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,"
      "WebUIReloadButton");
  if (stays_on_loopback) argv.emplace_back("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *.localhost");
  if (::geteuid() == 0) argv.emplace_back("--no-sandbox");  // As root it refuses to start with one.
  return argv;
}

}  // namespace

Result<std::string> describe_chromium() {
  constexpr std::chrono::seconds kStartPatience(60);
  const Result<std::vector<std::string>> argv = quiet_chromium(true);
  Result<DevToolsPipe> chromium = argv ? DevToolsPipe::start(*argv, kStartPatience) : argv.error();
  if (!chromium) return chromium.error();
  const Result<boost::json::object> version = chromium->call("", "Browser.getVersion");
  if (!version) return fail("{} does not start: {}", argv->front(), version.error().message);
  if (const Status closed = chromium->close(); !closed) return closed.error();
  return fmt::format("{} ({})", text_of(*version, "product"), argv->front());
}

Result<std::vector<std::string>> chromium_command(const Sweep& sweep, const Cell& cell) {
  if (!chromium_can_run(cell)) return fail("Chromium has no such setting");
  Result<std::vector<std::string>> argv = quiet_chromium(!sweep.workload.contains("urls"));
  if (!argv) return argv;
  std::ranges::copy(switches_for(cell), std::back_inserter(*argv));
  std::ranges::copy(shared_options_for(cell, sweep), std::back_inserter(*argv));
  return argv;
}

}  // namespace bulkhead::experiments
