// bulkhead-experiment, which `bulkhead experiment` becomes. It drives browsers through the shell's protocol.
#include <algorithm>
#include <array>
#include <cstdio>

#include "common/overloaded.h"
#include "common/text.h"
#include "tools/experiments/event-loop/event_loop.h"
#include "tools/experiments/network/network.h"
#include "tools/experiments/process-limit/process_limit.h"
#include "tools/experiments/runner/formats.h"
#include "tools/experiments/runner/machine.h"
#include "tools/experiments/runner/runner.h"
#include "tools/experiments/stored_results.h"
#include "tools/shell-client/shell_client.h"

namespace bulkhead::experiments {
namespace {

namespace fs = std::filesystem;

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

std::span<const Experiment* const> all_experiments() {
  static const std::array experiments{&process_limit_experiment(), &event_loop_experiment(),
                                      &network_experiment()};
  return experiments;
}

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

Result<ResultsFolder> open_destination(const Destination& destination, std::string_view name) {
  return destination.folder ? ResultsFolder::open(*destination.folder, destination.overwrite)
                            : ResultsFolder::create_numbered(name);
}

int present(const Experiment& experiment, const Results& results, const ResultsFolder& folder) {
  fmt::print("{}", to_table(experiment, results));
  std::fflush(stdout);
  fmt::print(stderr, "The report is {}\n", escape_for_terminal((folder.path() / kReportName).string()));
  return std::ranges::all_of(results.runs, [](const Run& run) { return bool(run.outcome); }) ? 0 : kFailed;
}

int list_cells(const SweepCommand& command) {
  const Result<Sweep> sweep = command.plan();
  if (!sweep) return complain(kWrongUsage, sweep.error());
  if (browser_refuses(sweep->browser_options)) return kWrongUsage;
  const fs::path parent = command.destination.folder.value_or(
      fmt::format("experiment-results/{}-cells", command.experiment->description().name));
  const std::size_t digits = std::to_string(sweep->cells.size()).size();
  for (std::size_t index = 0; index < sweep->cells.size(); ++index) {
    const fs::path folder = parent / fmt::format("cell-{:0{}}", index + 1, digits);
    fmt::print("{}\n", command_for_cell(command, sweep->cells[index], folder));
  }
  return 0;
}

// With the runs that are stored, if there are any to resume. Then `destination` is where those are.
Result<Results> starting_point(const SweepCommand& command, Destination& destination) {
  const std::string_view name = command.experiment->description().name;
  if (command.resume && !destination.folder) destination.folder = ResultsFolder::latest_numbered(name);
  if (command.resume && !destination.folder)
    return fail("there is nothing to resume here; name its folder with --out");
  std::error_code ignored;
  if (command.resume && fs::exists(*destination.folder / kJsonName, ignored)) {
    destination.overwrite = true;
    return load_to_resume(command, *destination.folder / kJsonName);
  }
  if (command.resume && command.given.empty()) {
    return fail("there is nothing to resume in {}", destination.folder->string());
  }
  Result<Sweep> sweep = command.plan();
  if (!sweep) return sweep.error();
  return Results{.experiment = std::string(name), .sweep = std::move(*sweep)};
}

int run_experiment(const SweepCommand& command, const std::vector<std::string>& arguments) {
  const Experiment& experiment = *command.experiment;
  Destination destination = command.destination;
  Result<Results> results = starting_point(command, destination);
  if (!results) return complain(kWrongUsage, results.error());
  const Result<boost::json::object> other_versions = experiment.prepare(results->sweep);
  if (!other_versions) return complain(kWrongUsage, other_versions.error());
  if (browser_refuses(results->sweep.browser_options)) return kWrongUsage;
  const Result<ResultsFolder> folder = open_destination(destination, results->experiment);
  if (!folder) return complain(kWrongUsage, folder.error());

  if (const std::size_t missing = results->missing_runs().size(); missing > 0) {
    Source source{
        {"bulkhead", "experiment"}, describe_machine(), describe_versions(experiment.description().method)};
    source.command.insert(source.command.end(), arguments.begin(), arguments.end());
    source.versions.insert(other_versions->begin(), other_versions->end());
    results->sources.push_back(std::move(source));
    fmt::print(stderr, "Runs to do: {}. Each is saved in {} as it ends; after Ctrl-C, --resume goes on.\n",
               missing, escape_for_terminal(folder->path().string()));
  }
  if (const Status swept = run_sweep(experiment, *results, *folder); !swept)
    return complain(kFailed, swept.error());
  return present(experiment, *results, *folder);
}

int write_report(const ReportCommand& command) {
  Result<Results> results = merge_folders(command.folders, all_experiments());
  if (!results) return complain(kWrongUsage, results.error());
  results->sweep.ignore_urls(command.ignored_urls);
  const Experiment& experiment =
      **std::ranges::find(all_experiments(), results->experiment,
                          [](const Experiment* each) { return each->description().name; });
  const Result<ResultsFolder> folder = open_destination(command.destination, results->experiment + "-report");
  if (!folder) return complain(kWrongUsage, folder.error());
  if (const Status saved = folder->save(experiment, *results); !saved)
    return complain(kFailed, saved.error());
  return present(experiment, *results, *folder);
}

int run_command(const std::vector<std::string>& arguments) {
  const Result<CommandLine> command_line = parse_command_line(arguments, all_experiments());
  if (!command_line) return complain(kWrongUsage, command_line.error());
  return std::visit(Overloaded{
                        [](const Help& help) {
                          fmt::print("{}", help.text);
                          return 0;
                        },
                        [&](const SweepCommand& command) {
                          return command.list_cells ? list_cells(command)
                                                    : run_experiment(command, arguments);
                        },
                        [](const ReportCommand& command) { return write_report(command); },
                    },
                    *command_line);
}

}  // namespace
}  // namespace bulkhead::experiments

int main(int argc, char** argv) {
  return bulkhead::experiments::run_command({argv + 1, argv + argc});
}
