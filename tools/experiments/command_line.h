// The options of bulkhead-experiment.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

struct Destination {
  std::optional<std::filesystem::path> folder;
  bool overwrite = false;
};

struct Help {
  std::string text;
};

// `experiment NAME`
struct SweepCommand {
  // The sweep that the options describe.
  Result<Sweep> plan() const;

  const Experiment* experiment = nullptr;
  std::map<std::string, std::string, std::less<>> given;  // The options that shape the sweep, by name.
  std::vector<std::string> browser_options;               // The browser has not checked these yet.
  Destination destination;
  bool resume = false;
  bool list_cells = false;
};

// `experiment report`
struct ReportCommand {
  std::vector<std::string> folders;
  std::vector<std::string> ignored_urls;
  Destination destination;
};

using CommandLine = std::variant<Help, SweepCommand, ReportCommand>;

// An error is wrong usage.
Result<CommandLine> parse_command_line(const std::vector<std::string>& arguments,
                                       std::span<const Experiment* const> experiments);

// A line for a shell that runs one cell of the sweep from any working directory, and saves it in `folder`.
std::string command_for_cell(const SweepCommand& command, const Cell& cell,
                             const std::filesystem::path& folder);

}  // namespace bulkhead::experiments
