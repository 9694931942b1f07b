#include "tools/experiments/process-limit/chromium_launch.h"

#include <unistd.h>

#include <cstdlib>
#include <map>

#include "common/json/json_reader.h"
#include "common/text.h"
#include "tools/experiments/process-limit/devtools_pipe.h"

namespace bulkhead::experiments {
namespace {

const std::map<std::string, std::vector<std::string>>& switches_by_model() {
  static const std::map<std::string, std::vector<std::string>> switches{
      {"site-instance", {"--site-per-process"}},
      {"site", {"--site-per-process", "--process-per-site"}},
      {"origin", {"--site-per-process", "--enable-features=StrictOriginIsolation"}},
      {"tab", {"--disable-site-isolation-trials"}}};
  return switches;
}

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

bool chromium_can_run(const Cell& cell) {
  return switches_by_model().contains(text_of(cell, "model")) && text_of(cell, "over_limit") == "share" &&
         integer_of(cell, "processes_per_site") == 0;
}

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
  std::ranges::copy(switches_by_model().at(text_of(cell, "model")), std::back_inserter(*argv));
  argv->push_back(fmt::format("--renderer-process-limit={}", integer_of(cell, "limit")));
  // Both browsers have to reach the same servers.
  std::ranges::copy_if(sweep.browser_options, std::back_inserter(*argv), [](const std::string& option) {
    return option.starts_with("--host-resolver-rules=");
  });
  return argv;
}

}  // namespace bulkhead::experiments
