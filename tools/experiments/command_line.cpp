#include "tools/experiments/command_line.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "common/subprocess.h"
#include "tools/experiments/runner/formats.h"

namespace bulkhead::experiments {
namespace {

using Arguments = std::vector<std::string>;

std::vector<Option> options_of(const Experiment& experiment) {
  std::vector<Option> options = experiment.description().options;
  options.push_back({"--repeat", "N", "Runs of each cell. Default: 3"});
  options.push_back(
      {"--seed", "N", "Decides the order of the runs, and all else that is random. Default: 1"});
  return options;
}

std::string overview(std::span<const Experiment* const> experiments) {
  std::string text = "Measures a real browser. Each of these has its own --help.\n\n";
  for (const Experiment* experiment : experiments) {
    const Description& description = experiment->description();
    text += fmt::format("  bulkhead experiment {:<14} {}\n", description.name, description.question);
  }
  return text + "  bulkhead experiment report DIR...  Merges stored results into one report\n";
}

void add_destination(CLI::App& app, Destination& destination) {
  app.add_option_function<std::string>(
         "--out", [&destination](const std::string& path) { destination.folder = path; },
         "Where the results go. Default: experiment-results/NAME-N")
      ->type_name("DIR");
  app.add_flag("--overwrite", destination.overwrite, "Replace the results that are in --out");
}

// What to do instead of the command, if anything.
std::optional<Result<CommandLine>> parse_with(CLI::App& app, const Arguments& arguments) {
  for (const std::string& argument : arguments) {
    // CLI11 would take the next argument as its value.
    if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      return fail("{} needs a value", argument);
    }
  }
  try {
    app.parse(Arguments(arguments.rbegin(), arguments.rend() - 1));  // CLI11 takes them backwards.
  } catch (const CLI::CallForHelp&) {
    return CommandLine(Help{app.help()});
  } catch (const CLI::ParseError& error) {
    return Error{error.what()};
  }
  return std::nullopt;
}

Status check_browser_options(const Description& description, const Arguments& options) {
  for (const std::string& option : options) {
    const std::string name = option.substr(0, option.find('='));
    if (!name.starts_with("--"))
      return fail("unexpected argument \"{}\"; write options as --NAME=VALUE", option);
    if (name == "--demo" || std::ranges::count(description.reserved_browser_options, name) > 0) {
      return fail("{} would change what the experiment measures; see --help for its own options", name);
    }
  }
  return {};
}

Result<CommandLine> parse_sweep(const Experiment& experiment, const Arguments& arguments) {
  const Description& description = experiment.description();
  SweepCommand command{.experiment = &experiment};
  CLI::App app(std::string(description.question), fmt::format("bulkhead experiment {}", description.name));
  for (const Option& option : options_of(experiment)) {
    const auto store = [&command, name = std::string(option.name)](const CLI::results_t& values) {
      command.given[name] = fmt::to_string(fmt::join(values, ","));
      return true;
    };
    CLI::Option* added = app.add_option(std::string(option.name), store, std::string(option.help));
    added->type_name(std::string(option.placeholder));
    if (option.kind == Option::Kind::setting) added->allow_extra_args()->take_all();
    if (option.kind == Option::Kind::list) added->take_all();
  }
  add_destination(app, command.destination);
  app.add_flag("--resume", command.resume, "Go on with the sweep in --out, or with the latest")
      ->excludes("--overwrite");
  app.add_flag("--list-cells", command.list_cells, "Print a command for each cell, and run nothing");
  app.allow_extras()->footer("Other options, such as --timeout=1m, go to every Bulkhead that is started.");

  if (auto instead = parse_with(app, arguments)) return *instead;
  command.browser_options = app.remaining();
  if (const Status usable = check_browser_options(description, command.browser_options); !usable)
    return usable.error();
  return CommandLine(command);
}

Result<CommandLine> parse_report(const Arguments& arguments) {
  ReportCommand command;
  CLI::App app("Merges stored results into one table and one report.", "bulkhead experiment report");
  app.add_option("DIR", command.folders, "A folder of results, or one whose subfolders are")->required();
  app.add_option("--ignore-errors", command.ignored_urls,
                 "Failed requests whose URL has this in it are no error")
      ->type_name("PATTERN")
      ->delimiter(',')
      ->allow_extra_args(false);
  add_destination(app, command.destination);
  if (auto instead = parse_with(app, arguments)) return *instead;
  return CommandLine(command);
}

}  // namespace

Result<Sweep> SweepCommand::plan() const {
  OptionReader options(given);
  Sweep sweep{.browser_options = browser_options};
  sweep.repeat = static_cast<int>(options.count("--repeat", sweep.repeat));
  sweep.workload["seed"] = options.count("--seed", 1, 0, std::numeric_limits<std::uint32_t>::max());
  experiment->plan(options, sweep);
  if (options.problem()) return *options.problem();
  if (std::ssize(sweep.cells) > kLargestCount) {
    return fail("the sweep has {} cells, and may have {} at most", sweep.cells.size(), kLargestCount);
  }
  return sweep;
}

Result<CommandLine> parse_command_line(const Arguments& arguments,
                                       std::span<const Experiment* const> experiments) {
  const std::string name = arguments.empty() ? "" : arguments.front();
  if (name == "--help" || name == "-h") return CommandLine(Help{overview(experiments)});
  if (name == "report") return parse_report(arguments);
  std::vector<std::string_view> names;
  for (const Experiment* experiment : experiments) {
    if (experiment->description().name == name) return parse_sweep(*experiment, arguments);
    names.push_back(experiment->description().name);
  }
  if (name.empty() || name.starts_with('-'))
    return fail("name an experiment first: {}", fmt::join(names, ", "));
  return fail("there is no experiment \"{}\"; there are: {}", name, fmt::join(names, ", "));
}

std::string command_for_cell(const SweepCommand& command, const Cell& cell,
                             const std::filesystem::path& folder) {
  const Description& description = command.experiment->description();
  Arguments words{sibling_program("bulkhead"), "experiment", std::string(description.name)};
  for (const Setting& setting : description.settings) {
    words.push_back(fmt::format("{}={}", setting.option, setting_text(setting, cell)));
  }
  for (const Option& option : options_of(*command.experiment)) {
    const auto given = command.given.find(option.name);
    if (given == command.given.end() || option.kind == Option::Kind::setting) continue;
    const bool is_path = option.kind == Option::Kind::path;
    words.push_back(fmt::format("{}={}", option.name,
                                is_path ? std::filesystem::absolute(given->second).string() : given->second));
  }
  words.insert(words.end(), command.browser_options.begin(), command.browser_options.end());
  words.push_back("--out=" + std::filesystem::absolute(folder).string());
  // A job that is run again goes on where it stopped.
  words.emplace_back(command.destination.overwrite ? "--overwrite" : "--resume");
  std::ranges::transform(words, words.begin(), quote_for_shell);
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace bulkhead::experiments
