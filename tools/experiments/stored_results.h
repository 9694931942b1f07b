// Starting from results that are on disk: to merge them, or to go on with them. Calls block.
#pragma once

#include <filesystem>
#include <span>

#include "tools/experiments/command_line.h"

namespace bulkhead::experiments {

Result<Results> merge_folders(const std::vector<std::string>& folders,
                              std::span<const Experiment* const> experiments);

// The stored sweep is the plan. Options, if there are any, have to describe the same one, but may add cells
// or repeats.
Result<Results> load_to_resume(const SweepCommand& command, const std::filesystem::path& file);

}  // namespace bulkhead::experiments
