#include "tools/experiments/command_line.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <limits>
#include <set>

namespace bulkhead::experiments {
namespace {

// Far more tabs, renderers or repeats than a machine or a day has room for.
constexpr std::uint32_t kLargestCount = 10'000;

// CLI11 alone would take an empty value for 0, and 010 for 8.
CLI::Validator whole_number(std::uint32_t least, std::uint32_t most) {
  const auto check = [=](std::string& text) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number < least || number > most) {
      return fmt::format("\"{}\" is not a whole number from {} to {}", text, least, most);
    }
    text = std::to_string(number);
    return std::string();
  };
  return {check, ""};
}

// From the tightest limit to one that cannot bind, in quarters.
std::vector<int> default_limits(int tabs) {
  return {1, std::max(1, tabs / 4), std::max(1, tabs / 2), std::max(1, 3 * tabs / 4), tabs};
}

Status check_browser_options(const std::vector<std::string>& options) {
  for (const std::string& option : options) {
    const std::string name = option.substr(0, option.find('='));
    if (!name.starts_with("--"))
      return fail("unexpected argument \"{}\"; write options as --NAME=VALUE", option);
    if (name == "--renderer-process-limit") return fail("the experiment sets {} itself; use --limits", name);
    if (name == "--demo" || name == "--process-model" || name == "--process-per-site") {
      return fail("{} would change what the experiment measures", name);
    }
  }
  return {};
}

void add_options(CLI::App& app, CommandLine& parsed, std::vector<int>& limits) {
  const CLI::Validator count = whole_number(1, kLargestCount);
  Workload& workload = parsed.sweep.workload;
  app.add_option("--limits", limits, "The limits to try. Default: 1, and each quarter of --tabs")
      ->delimiter(',')
      ->transform(count)
      ->type_name("N,N");
  app.add_option("--tabs", workload.tabs, "Tabs to open in each run")
      ->transform(count)
      ->capture_default_str();
  app.add_option("--sites", workload.sites, "Sites that those tabs are on")
      ->transform(count)
      ->capture_default_str();
  app.add_option("--repeat", parsed.sweep.repeat, "Runs at each limit")
      ->transform(count)
      ->capture_default_str();
  app.add_option("--seed", workload.seed, "Decides each tab's site and the order of the runs")
      ->transform(whole_number(0, std::numeric_limits<std::uint32_t>::max()))
      ->capture_default_str();
  app.add_option_function<std::string>(
         "--out", [&parsed](const std::string& path) { parsed.out = path; },
         "Where the results go. Default: experiment-results/process-limit-N")
      ->type_name("DIR");
  app.add_flag("--overwrite", parsed.overwrite, "Replace the results that are in --out");
  app.allow_extras()->footer("Other options, such as --no-sandbox, go to every browser that is started.");
}

}  // namespace

Result<CommandLine> CommandLine::parse(const std::vector<std::string>& arguments) {
  CommandLine parsed;
  CLI::App app("Measures what a limit on renderer processes saves, and what it costs.",
               "bulkhead experiment process-limit");
  std::vector<int> limits;
  add_options(app, parsed, limits);

  const std::string name = arguments.empty() ? "" : arguments.front();
  if (name == "--help" || name == "-h") return CommandLine{.help = app.help()};
  if (name.empty() || name.starts_with('-')) return fail("name an experiment first: process-limit");
  if (name != "process-limit") return fail("there is no experiment \"{}\"; there is: process-limit", name);
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend() - 1));  // CLI11 takes them backwards.
  } catch (const CLI::CallForHelp&) {
    return CommandLine{.help = app.help()};
  } catch (const CLI::ParseError& error) {
    return Error{error.what()};
  }

  Workload& workload = parsed.sweep.workload;
  if (app.count("--sites") == 0) workload.sites = std::min(workload.sites, workload.tabs);
  if (workload.sites > workload.tabs) {
    return fail("--sites={} needs a tab for each site, but --tabs is {}", workload.sites, workload.tabs);
  }
  if (app.count("--limits") == 0) limits = default_limits(workload.tabs);
  for (const int limit : std::set(limits.begin(), limits.end())) {
    parsed.sweep.cells.push_back({.limit = limit});
  }
  parsed.sweep.browser_options = app.remaining();
  if (const Status usable = check_browser_options(parsed.sweep.browser_options); !usable)
    return usable.error();
  return parsed;
}

}  // namespace bulkhead::experiments
