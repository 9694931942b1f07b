#include "tools/experiments/results_folder.h"

#include <boost/json/serialize.hpp>
#include <unistd.h>

#include "common/file.h"
#include "tools/experiments/formats.h"

namespace bulkhead::experiments {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCsvName = "results.csv";
constexpr std::string_view kJsonName = "results.json";
constexpr std::string_view kReportName = "report.html";

Error unusable_folder(const fs::path& path, const std::error_code& error) {
  return fail("cannot make the folder {}: {}; choose another with --out", path.string(), error.message());
}

}  // namespace

Result<ResultsFolder> ResultsFolder::open(const fs::path& path, bool overwrite) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) return unusable_folder(path, error);
  if (::access(path.c_str(), W_OK) != 0) return system_error("write to " + path.string());
  for (const std::string_view name : {kCsvName, kJsonName, kReportName}) {
    if (!overwrite && fs::exists(path / name, error)) {
      return fail("{} exists; choose another --out, or add --overwrite", (path / name).string());
    }
  }
  return ResultsFolder(path);
}

Result<ResultsFolder> ResultsFolder::create_numbered(std::string_view name) {
  for (int number = 1;; ++number) {
    const fs::path path = fmt::format("experiment-results/{}-{}", name, number);
    std::error_code error;
    if (fs::create_directories(path, error)) return ResultsFolder(path);
    if (error) return unusable_folder(path, error);
  }
}

Status ResultsFolder::save(const Results& results) const {
  const boost::json::object json = to_json(results);
  const Result<std::string> report = to_report(json);
  if (!report) return report.error();
  Status saved = replace(kCsvName, to_csv(results));
  if (saved) saved = replace(kJsonName, boost::json::serialize(json) + "\n");
  if (saved) saved = replace(kReportName, *report);
  return saved;
}

Status ResultsFolder::replace(std::string_view name, std::string_view content) const {
  const fs::path draft = path_ / fmt::format(".{}.part", name);
  if (Status written = write_file(draft, content); !written) return written;
  std::error_code error;
  fs::rename(draft, path_ / name, error);
  if (error) return fail("cannot write {}: {}", (path_ / name).string(), error.message());
  return {};
}

}  // namespace bulkhead::experiments
