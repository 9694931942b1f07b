#include "tools/experiments/stored_results.h"

#include <algorithm>

#include "tools/experiments/runner/results_folder.h"

namespace bulkhead::experiments {
namespace {

namespace fs = std::filesystem;

// A file, a folder's own results, or else those of its subfolders, as --list-cells arranges them.
Result<std::vector<fs::path>> find_result_files(const fs::path& path) {
  std::error_code error;
  if (fs::is_regular_file(path, error)) return std::vector{path};
  if (fs::exists(path / kJsonName, error)) return std::vector{path / kJsonName};
  std::vector<fs::path> files;
  for (fs::directory_iterator entry(path, error); entry != fs::directory_iterator(); entry.increment(error)) {
    std::error_code ignored;
    if (fs::exists(entry->path() / kJsonName, ignored)) files.push_back(entry->path() / kJsonName);
  }
  if (error) return fail("cannot read {}: {}", path.string(), error.message());
  if (files.empty()) return fail("there is no {} in {} or in its subfolders", kJsonName, path.string());
  std::ranges::sort(files);
  return files;
}

Status merge_file(std::optional<Results>& merged, const fs::path& file,
                  std::span<const Experiment* const> experiments) {
  Result<Results> results = load_results(file, experiments);
  if (!results) return results.error();
  if (!merged) {
    merged = std::move(*results);
  } else if (results->experiment == merged->experiment &&
             results->sweep.measures_the_same_as(merged->sweep)) {
    merged->merge(*results);
  } else {
    return fail("cannot merge {}: its experiment, workload or browser options differ from the first's",
                file.string());
  }
  return {};
}

}  // namespace

Result<Results> merge_folders(const std::vector<std::string>& folders,
                              std::span<const Experiment* const> experiments) {
  std::optional<Results> merged;
  for (const std::string& folder : folders) {
    const Result<std::vector<fs::path>> files = find_result_files(folder);
    if (!files) return files.error();
    for (const fs::path& file : *files) {
      if (const Status added = merge_file(merged, file, experiments); !added) return added.error();
    }
  }
  return std::move(*merged);
}

Result<Results> load_to_resume(const SweepCommand& command, const fs::path& file) {
  Result<Results> results = load_results(file, {&command.experiment, 1});
  if (!results) return results;
  const Result<Sweep> asked = command.plan();
  if (!asked) return asked.error();

  Sweep& stored = results->sweep;
  const bool names_repeat = command.given.contains("--repeat");
  // These two may change without making it another sweep.
  const std::size_t adjustments = command.given.count("--repeat") + command.given.count("--ignore-errors");
  const bool describes_sweep = command.given.size() > adjustments || !command.browser_options.empty();
  const auto is_asked_for = [&](const Cell& cell) { return std::ranges::count(asked->cells, cell) > 0; };
  if (describes_sweep &&
      !(asked->measures_the_same_as(stored) && std::ranges::all_of(stored.cells, is_asked_for))) {
    return fail(
        "{} holds another sweep than these options describe; give only --resume and --out to go on with it",
        file.string());
  }
  if (describes_sweep) stored.cells = asked->cells;
  if (names_repeat) stored.repeat = std::max(stored.repeat, asked->repeat);
  stored.ignore_urls(asked->ignored_urls);
  return results;
}

}  // namespace bulkhead::experiments
