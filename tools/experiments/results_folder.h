// The folder that receives results.csv, results.json and report.html. Calls block; any thread.
#pragma once

#include <filesystem>
#include <string_view>

#include "common/result.h"
#include "tools/experiments/results.h"

namespace bulkhead::experiments {

class ResultsFolder {
 public:
  // Makes the folder if need be. It refuses one that holds results, unless told to overwrite them.
  static Result<ResultsFolder> open(const std::filesystem::path& path, bool overwrite);

  // experiment-results/NAME-N in the working directory, with the first N that is free.
  static Result<ResultsFolder> create_numbered(std::string_view name);

  const std::filesystem::path& path() const { return path_; }

  // Each file is replaced in one step, so an interrupted experiment leaves whole files.
  Status save(const Results& results) const;

 private:
  explicit ResultsFolder(std::filesystem::path path) : path_(std::move(path)) {}

  Status replace(std::string_view name, std::string_view content) const;

  std::filesystem::path path_;
};

}  // namespace bulkhead::experiments
