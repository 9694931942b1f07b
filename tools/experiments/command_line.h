// The options of bulkhead-experiment.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/result.h"
#include "tools/experiments/results.h"

namespace bulkhead::experiments {

struct CommandLine {
  // An error is wrong usage. The options that are left for the browser are not checked here.
  static Result<CommandLine> parse(const std::vector<std::string>& arguments);

  std::optional<std::string> help;  // Set if it was asked for, and then all that is.
  Sweep sweep;
  std::optional<std::filesystem::path> out;
  bool overwrite = false;
};

}  // namespace bulkhead::experiments
