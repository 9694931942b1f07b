#include "tools/experiments/runner/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/durations.h"
#include "common/memory_sizes.h"
#include "common/numbers.h"
#include "common/text.h"

namespace bulkhead::experiments {

std::string OptionReader::text(std::string_view name, std::string_view fallback) const {
  const auto found = given_.find(name);
  return found != given_.end() ? found->second : std::string(fallback);
}

std::vector<std::string> OptionReader::items(std::string_view name, std::string_view fallback) {
  const std::string list = text(name, fallback);
  std::vector<std::string> distinct;
  for (const std::string_view item : split(list, ", ")) {
    if (std::ranges::find(distinct, item) == distinct.end()) distinct.emplace_back(item);
  }
  if (distinct.empty()) reject(fail("{}: the list is empty", name));
  return distinct;
}

std::vector<std::string> OptionReader::choices(std::string_view name, std::string_view fallback,
                                               const std::vector<std::string_view>& allowed) {
  std::vector<std::string> chosen = items(name, fallback);
  for (const std::string& choice : chosen) {
    if (std::ranges::find(allowed, choice) != allowed.end()) continue;
    reject(fail("{}: \"{}\" is not one of: {}", name, choice, fmt::join(allowed, ", ")));
  }
  return chosen;
}

std::vector<std::int64_t> OptionReader::counts(std::string_view name, std::string_view fallback) {
  std::set<std::int64_t> numbers;
  for (const std::string& item : items(name, fallback)) {
    numbers.insert(to_count(name, item));
  }
  return {numbers.begin(), numbers.end()};
}

std::int64_t OptionReader::count(std::string_view name, std::int64_t fallback, std::int64_t least,
                                 std::int64_t most) {
  return has(name) ? to_count(name, text(name), least, most) : fallback;
}

std::int64_t OptionReader::milliseconds(std::string_view name, std::string_view fallback) {
  return to_milliseconds(name, text(name, fallback));
}

double OptionReader::mebibytes(std::string_view name) {
  return to_mebibytes(name, text(name));
}

double OptionReader::to_mebibytes(std::string_view name, std::string_view text) {
  const Result<std::uint64_t> kib = parse_memory_size(text);
  if (kib) return static_cast<double>(*kib) / 1024;
  reject(fail("{}: {}", name, kib.error().message));
  return 0;
}

std::int64_t OptionReader::to_count(std::string_view name, std::string_view text, std::int64_t least,
                                    std::int64_t most) {
  const std::optional<std::int64_t> number = parse_number<std::int64_t>(text);
  if (number && *number >= least && *number <= most) return *number;
  reject(fail("{}: \"{}\" is not a whole number from {} to {}", name, text, least, most));
  return least;
}

std::int64_t OptionReader::to_milliseconds(std::string_view name, std::string_view text) {
  constexpr std::chrono::hours kLongest(1);
  if (text == "0" || text == "0ms" || text == "0s") return 0;
  const Result<Duration> duration = parse_duration(text);
  if (duration && *duration <= kLongest)
    return std::chrono::round<std::chrono::milliseconds>(*duration).count();
  reject(fail("{}: {}", name, duration ? "it may be 1h at most" : duration.error().message));
  return 0;
}

void OptionReader::reject(Error problem) {
  if (!problem_) problem_ = std::move(problem);
}

}  // namespace bulkhead::experiments
