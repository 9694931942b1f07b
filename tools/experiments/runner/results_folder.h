// The folder that receives results.csv, results.json and report.html. Calls block; any thread.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "common/unique_fd.h"
#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

inline constexpr std::string_view kJsonName = "results.json";
inline constexpr std::string_view kReportName = "report.html";

class ResultsFolder {
 public:
  // Makes the folder if need be, and keeps other experiments out of it. It refuses one that holds results,
  // unless told that it may replace them.
  static Result<ResultsFolder> open(const std::filesystem::path& path, bool may_replace);

  // experiment-results/NAME-N in the working directory, with an N above all that are there.
  static Result<ResultsFolder> create_numbered(std::string_view name);
  static std::optional<std::filesystem::path> latest_numbered(std::string_view name);

  const std::filesystem::path& path() const { return path_; }

  // Each file is replaced in one step, so an interrupted experiment leaves whole files.
  Status save(const Experiment& experiment, const Results& results) const;

 private:
  ResultsFolder(std::filesystem::path path, UniqueFd lock) : path_(std::move(path)), lock_(std::move(lock)) {}

  Status replace(std::string_view name, std::string_view content) const;

  std::filesystem::path path_;
  UniqueFd lock_;
};

// Reads a results.json of any of these experiments.
Result<Results> load_results(const std::filesystem::path& file,
                             std::span<const Experiment* const> experiments);

}  // namespace bulkhead::experiments
