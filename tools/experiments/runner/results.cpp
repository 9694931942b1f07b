#include "tools/experiments/runner/results.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "common/json/json_reader.h"
#include "common/text.h"
#include "tools/experiments/runner/statistics.h"

namespace bulkhead::experiments {
namespace {

// For each of the sweep's cells, the repeats that have ended.
std::vector<std::set<int>> repeats_done(const Results& results) {
  const std::vector<Cell>& cells = results.sweep.cells;
  std::vector<std::set<int>> done(cells.size());
  for (const Run& run : results.runs) {
    done.at(std::ranges::find(cells, run.cell) - cells.begin()).insert(run.repeat);
  }
  return done;
}

// Boost.JSON can read a number back with its last digit changed.
bool is_same_number(double left, double right) {
  return std::abs(left - right) <= 1e-12 * std::abs(left);
}

bool is_same_run(const Run& left, const Run& right) {
  if (left.cell != right.cell || bool(left.outcome) != bool(right.outcome)) return false;
  const auto is_same_figure = [](const auto& one, const auto& other) {
    return one.first == other.first && std::ranges::equal(one.second, other.second, is_same_number);
  };
  if (left.outcome) return std::ranges::equal(left.outcome->figures, right.outcome->figures, is_same_figure);
  return left.repeat == right.repeat && left.outcome.error().message == right.outcome.error().message;
}

CellSummary summarize_cell(const Cell& cell, const Results& results) {
  CellSummary summary{.cell = cell};
  std::map<std::string, std::vector<double>> pooled;
  for (const Run& run : results.runs) {
    if (run.cell != cell) continue;
    ++(run.outcome ? summary.succeeded : summary.failed);
    if (!run.outcome) continue;
    summary.page_errors += results.sweep.errors_in(*run.outcome).size();
    for (const auto& [name, values] : run.outcome->figures) {
      if (values.empty()) continue;
      std::ranges::copy(values, std::back_inserter(pooled[name]));
      summary.repeats[name].push_back(Spread::of(values).median);
    }
  }
  for (const auto& [name, values] : pooled) {
    summary.figures.emplace(name, Spread::of(values));
  }
  return summary;
}

}  // namespace

bool FailedRequest::matches(std::string_view pattern) const {
  std::size_t at = 0;
  for (const std::string_view part : split(pattern, "*")) {
    at = url.find(part, at);
    if (at == std::string::npos) return false;
    at += part.size();
  }
  return true;
}

std::string FailedRequest::describe() const {
  return url == page ? fmt::format("{}: {}", page, cause) : fmt::format("{}: {}: {}", page, url, cause);
}

void Sweep::ignore_urls(const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) {
    if (std::ranges::count(ignored_urls, pattern) == 0) ignored_urls.push_back(pattern);
  }
}

bool Sweep::ignores(const FailedRequest& request) const {
  return std::ranges::any_of(ignored_urls,
                             [&](const std::string& pattern) { return request.matches(pattern); });
}

std::vector<std::string> Sweep::errors_in(const Measurement& measurement) const {
  std::vector<std::string> errors = measurement.page_errors;
  for (const FailedRequest& request : measurement.failed_requests) {
    if (!ignores(request)) errors.push_back(request.describe());
  }
  return errors;
}

bool Sweep::measures_the_same_as(const Sweep& other) const {
  const auto is_shared = [&](const auto& member) {
    const boost::json::value* theirs = other.workload.if_contains(member.key());
    if (!theirs || !theirs->is_double()) return theirs && *theirs == member.value();
    return is_same_number(theirs->get_double(), number_of(workload, member.key()));
  };
  return browser_options == other.browser_options && workload.size() == other.workload.size() &&
         std::ranges::all_of(workload, is_shared);
}

std::vector<Run> Results::missing_runs() const {
  const std::vector<std::set<int>> done = repeats_done(*this);
  const auto seed = static_cast<std::uint32_t>(number_of(sweep.workload, "seed"));
  std::vector<Run> missing;
  for (int repeat = 1; repeat <= sweep.repeat; ++repeat) {
    const std::ptrdiff_t round_start = std::ssize(missing);
    for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
      if (!done[cell].contains(repeat)) missing.push_back({.cell = sweep.cells[cell], .repeat = repeat});
    }
    std::shuffle(missing.begin() + round_start, missing.end(), std::mt19937(seed + repeat));
  }
  return missing;
}

std::vector<std::string> Results::problems() const {
  std::vector<std::string> found;
  if (const std::size_t missing = missing_runs().size(); missing > 0) {
    found.push_back(fmt::format("only {} of {} runs have ended", runs.size(), runs.size() + missing));
  }
  if (const auto failed = std::ranges::count_if(runs, [](const Run& run) { return !run.outcome; })) {
    found.push_back(fmt::format("{} of {} runs failed", failed, runs.size()));
  }
  bool has_errors = false;
  bool has_failed_requests = false;
  for (const Run& run : runs) {
    if (!run.outcome) continue;
    const std::size_t errors = sweep.errors_in(*run.outcome).size();
    has_errors |= errors > 0;
    has_failed_requests |= errors > run.outcome->page_errors.size();
  }
  if (has_errors) found.emplace_back("pages had errors, and a page that broke looks cheap");
  if (has_failed_requests)
    found.back() += " (if a failed request does not matter, name it with --ignore-errors=PATTERN)";
  return found;
}

void Results::merge(const Results& other) {
  for (const Cell& cell : other.sweep.cells) {
    if (std::ranges::find(sweep.cells, cell) == sweep.cells.end()) sweep.cells.push_back(cell);
  }
  for (const Source& source : other.sources) {
    if (std::ranges::find(sources, source) == sources.end()) sources.push_back(source);
  }
  sweep.repeat = std::min(sweep.repeat, other.sweep.repeat);
  sweep.ignore_urls(other.sweep.ignored_urls);

  std::vector<std::set<int>> done = repeats_done(*this);
  for (Run run : other.runs) {
    // The same folder may be named twice, or beside an earlier merge of it.
    if (std::ranges::any_of(runs, [&](const Run& known) { return is_same_run(known, run); })) continue;
    std::set<int>& taken = done.at(std::ranges::find(sweep.cells, run.cell) - sweep.cells.begin());
    while (!taken.insert(run.repeat).second) {
      ++run.repeat;
    }
    runs.push_back(std::move(run));
  }
}

Spread Spread::of(std::vector<double> values) {
  BULKHEAD_CHECK(!values.empty());
  std::ranges::sort(values);
  const std::size_t count = values.size();
  return {.least = values.front(),
          .median = (values[(count - 1) / 2] + values[count / 2]) / 2,
          .percentile_95 = values[(95 * count + 99) / 100 - 1],
          .most = values.back()};
}

std::optional<Spread> CellSummary::find(std::string_view figure) const {
  const auto found = figures.find(figure);
  return found != figures.end() ? std::optional(found->second) : std::nullopt;
}

std::span<const double> CellSummary::runs(std::string_view figure) const {
  const auto found = repeats.find(figure);
  return found != repeats.end() ? std::span<const double>(found->second) : std::span<const double>();
}

std::vector<CellSummary> summarize(const Results& results) {
  std::vector<CellSummary> summaries;
  summaries.reserve(results.sweep.cells.size());
  for (const Cell& cell : results.sweep.cells) {
    summaries.push_back(summarize_cell(cell, results));
  }
  return summaries;
}

std::vector<CellSummary> lowest_in(std::string_view figure, const std::vector<CellSummary>& cells) {
  std::vector<CellSummary> lowest;
  std::ranges::copy_if(cells, std::back_inserter(lowest), [&](const CellSummary& summary) {
    return std::ranges::none_of(cells, [&](const CellSummary& rival) {
      return is_clearly_less(rival.runs(figure), summary.runs(figure), cells.size() - 1);
    });
  });
  return lowest;
}

}  // namespace bulkhead::experiments
