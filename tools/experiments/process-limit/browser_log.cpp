#include "tools/experiments/process-limit/browser_log.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

#include "common/file.h"
#include "common/numbers.h"
#include "common/text.h"

namespace bulkhead::experiments {
namespace {

constexpr std::string_view kLevelOption = "--log-level=";

// A line spells "warn" as "warning". A word that is no level ranks last.
std::ptrdiff_t rank_of_level(std::string_view word) {
  constexpr std::array<std::string_view, 6> kLevels{"trace", "debug", "info", "warn", "error", "off"};
  const auto is_named = [word](std::string_view level) { return word.starts_with(level); };
  return std::ranges::find_if(kLevels, is_named) - kLevels.begin();
}

// From "TIME info [browser PID THREAD] request failed in tab TAB: URL: CAUSE".
std::optional<LoggedFailure> failure_in(std::string_view line) {
  constexpr std::string_view kOpening = "] request failed in tab ";
  line.remove_prefix(std::min(line.find(']'), line.size()));
  if (!line.starts_with(kOpening)) return std::nullopt;
  line.remove_prefix(kOpening.size());
  const std::size_t after_tab = line.find(": ");
  if (after_tab == std::string_view::npos) return std::nullopt;
  const std::size_t after_url = line.find(": ", after_tab + 2);
  if (after_url == std::string_view::npos) return std::nullopt;
  return LoggedFailure{.tab = parse_number<int>(line.substr(0, after_tab)).value_or(0),
                       .url = std::string(line.substr(after_tab + 2, after_url - after_tab - 2)),
                       .cause = std::string(line.substr(after_url + 2))};
}

}  // namespace

Result<BrowserLog> BrowserLog::create(std::vector<std::string>& browser_options) {
  UniqueFd file(::memfd_create("browser-log", MFD_CLOEXEC));
  // Several threads write to it, and would otherwise overwrite each other's lines.
  if (!file || ::fcntl(file.get(), F_SETFL, O_APPEND) != 0) return system_error("make a file for the log");
  std::string level = "warn";
  const auto sets_level = [](const std::string& option) { return option.starts_with(kLevelOption); };
  if (const auto given = std::ranges::find_if(browser_options, sets_level); given != browser_options.end()) {
    level = given->substr(kLevelOption.size());
    browser_options.erase(given);
  }
  browser_options.push_back(
      fmt::format("{}{}", kLevelOption, rank_of_level(level) < rank_of_level("info") ? level : "info"));
  return BrowserLog(std::move(file), std::move(level));
}

BrowserLog::~BrowserLog() {
  if (!file_) return;
  const Result<std::string> log = text();
  if (!log) return;
  for (const std::string_view line : split(*log, "\n")) {
    const std::vector<std::string_view> words = split(line);
    if (words.size() > 1 && rank_of_level(words[1]) < rank_of_level(users_level_)) continue;
    std::ignore = write_all(STDERR_FILENO, fmt::format("{}\n", line));
  }
}

Result<std::vector<LoggedFailure>> BrowserLog::failed_requests() const {
  const Result<std::string> log = text();
  if (!log) return log.error();
  std::vector<LoggedFailure> failures;
  for (const std::string_view line : split(*log, "\n")) {
    if (std::optional<LoggedFailure> failure = failure_in(line)) failures.push_back(std::move(*failure));
  }
  return failures;
}

Result<std::string> BrowserLog::text() const {
  return read_file(fmt::format("/proc/self/fd/{}", file_.get()));
}

}  // namespace bulkhead::experiments
