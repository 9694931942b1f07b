// bulkhead-experiment, which `bulkhead experiment` becomes. It drives browsers through the shell's protocol.
#include <algorithm>
#include <cstdio>

#include "common/text.h"
#include "tools/experiments/command_line.h"
#include "tools/experiments/formats.h"
#include "tools/experiments/results_folder.h"
#include "tools/experiments/runner.h"
#include "tools/shell-client/shell_client.h"

namespace bulkhead::experiments {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

int complain(int status, const Error& error) {
  fmt::print(stderr, "bulkhead: {}\n", escape_for_terminal(error.message));
  return status;
}

// The browser is the judge of its own options, and prints its own complaint.
bool browser_refuses(const std::vector<std::string>& options) {
  if (options.empty()) return false;
  Result<ShellClient> browser = ShellClient::start({.arguments = options});
  const Result<ExitStatus> ended = browser ? browser->finish() : browser.error();
  return ended && ended->code == kWrongUsage;
}

int run_experiment(const std::vector<std::string>& arguments) {
  const Result<CommandLine> options = CommandLine::parse(arguments);
  if (!options) return complain(kWrongUsage, options.error());
  if (options->help) {
    fmt::print("{}", *options->help);
    return 0;
  }
  if (browser_refuses(options->sweep.browser_options)) return kWrongUsage;
  const Result<ResultsFolder> folder = options->out ? ResultsFolder::open(*options->out, options->overwrite)
                                                    : ResultsFolder::create_numbered("process-limit");
  if (!folder) return complain(kWrongUsage, folder.error());

  Results results{.command = {"bulkhead", "experiment"}, .sweep = options->sweep};
  results.command.insert(results.command.end(), arguments.begin(), arguments.end());
  const std::string folder_name = escape_for_terminal(folder->path().string());
  fmt::print(stderr, "Each run opens {} tabs on {} sites in a fresh browser, and is saved in {}\n",
             results.sweep.workload.tabs, results.sweep.workload.sites, folder_name);
  if (const Status swept = run_sweep(results, *folder); !swept) return complain(kFailed, swept.error());

  fmt::print("{}", to_table(results));
  std::fflush(stdout);
  fmt::print(stderr, "The report is {}\n", escape_for_terminal((folder->path() / "report.html").string()));
  return std::ranges::all_of(results.runs, [](const Run& run) { return bool(run.outcome); }) ? 0 : kFailed;
}

}  // namespace
}  // namespace bulkhead::experiments

int main(int argc, char** argv) {
  return bulkhead::experiments::run_experiment({argv + 1, argv + argc});
}
