#include "tools/experiments/runner/results_folder.h"

#include <boost/json/serialize.hpp>
#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include "common/file.h"
#include "common/json/json_reader.h"
#include "common/numbers.h"
#include "tools/experiments/runner/formats.h"
#include "tools/experiments/runner/results_json.h"

namespace bulkhead::experiments {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCsvName = "results.csv";
constexpr std::string_view kUsualParent = "experiment-results";

Error unusable_folder(const fs::path& path, const std::error_code& error) {
  return fail("cannot make the folder {}: {}; choose another with --out", path.string(), error.message());
}

fs::path numbered_path(std::string_view name, std::uint64_t number) {
  return fs::path(kUsualParent) / fmt::format("{}-{}", name, number);
}

// Zero if there is none.
std::uint64_t highest_number(std::string_view name) {
  const std::string prefix = fmt::format("{}-", name);
  std::uint32_t highest = 0;
  std::error_code ignored;
  for (fs::directory_iterator entry(kUsualParent, ignored); entry != fs::directory_iterator();
       entry.increment(ignored)) {
    const std::string found = entry->path().filename();
    if (!found.starts_with(prefix)) continue;
    highest = std::max(highest, parse_number<std::uint32_t>(found.substr(prefix.size())).value_or(0));
  }
  return highest;
}

}  // namespace

Result<ResultsFolder> ResultsFolder::open(const fs::path& path, bool may_replace) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) return unusable_folder(path, error);
  UniqueFd lock(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock || ::access(path.c_str(), W_OK) != 0) return system_error("write to " + path.string());
  // A cluster's file system may have no locks, which is no reason to stop.
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return fail("another experiment is writing to {}; choose another --out", path.string());
  }
  for (const std::string_view name : {kCsvName, kJsonName, kReportName}) {
    if (!may_replace && fs::exists(path / name, error)) {
      return fail("{} exists; choose another --out, or add --overwrite", (path / name).string());
    }
  }
  return ResultsFolder(path, std::move(lock));
}

Result<ResultsFolder> ResultsFolder::create_numbered(std::string_view name) {
  for (std::uint64_t number = highest_number(name) + 1;; ++number) {
    const fs::path path = numbered_path(name, number);
    std::error_code error;
    if (fs::create_directories(path, error)) return open(path, false);
    if (error) return unusable_folder(path, error);
  }
}

std::optional<fs::path> ResultsFolder::latest_numbered(std::string_view name) {
  const std::uint64_t number = highest_number(name);
  return number > 0 ? std::optional(numbered_path(name, number)) : std::nullopt;
}

Status ResultsFolder::save(const Experiment& experiment, const Results& results) const {
  const boost::json::object stored = to_json(experiment, results);
  Status saved = replace(kJsonName, boost::json::serialize(stored) + "\n");
  if (saved) saved = replace(kCsvName, to_csv(experiment.description(), results));
  if (!saved) return saved;
  const Result<std::string> report = to_report(experiment.description(), results.sweep, stored);
  return report ? replace(kReportName, *report) : report.error();
}

Status ResultsFolder::replace(std::string_view name, std::string_view content) const {
  const fs::path draft = path_ / fmt::format(".{}.part", name);
  if (Status written = write_file(draft, content); !written) return written;
  std::error_code error;
  fs::rename(draft, path_ / name, error);
  if (error) return fail("cannot write {}: {}", (path_ / name).string(), error.message());
  return {};
}

Result<Results> load_results(const fs::path& file, std::span<const Experiment* const> experiments) {
  const Result<std::string> text = read_file(file);
  if (!text) return text.error();
  // A command or a path need not be UTF-8.
  const Result<boost::json::object> stored = parse_json_object(*text, InvalidUtf8::keep);
  if (!stored) return fail("cannot use {}: it is not the JSON of an experiment", file.string());

  const std::string name = text_of(*stored, "experiment");
  for (const Experiment* experiment : experiments) {
    if (experiment->description().name != name) continue;
    Result<Results> results = from_json(experiment->description(), *stored);
    return results ? results : fail("cannot use {}: {}", file.string(), results.error().message);
  }
  return fail("cannot use {}: it is of another experiment, \"{}\"", file.string(), name);
}

}  // namespace bulkhead::experiments
