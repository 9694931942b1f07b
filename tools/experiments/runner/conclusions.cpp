#include "tools/experiments/runner/conclusions.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/json/json_reader.h"

namespace bulkhead::experiments {
namespace {

// A program that only one of them used, such as Chromium, makes no difference.
bool is_same_set_up(const Source& left, const Source& right) {
  const auto agrees = [&](const auto& version) {
    const boost::json::value* other = right.versions.if_contains(version.key());
    return !other || *other == version.value();
  };
  return left.machine == right.machine && std::ranges::all_of(left.versions, agrees);
}

// The first method did not record its number.
std::set<int> methods_of(const Results& results) {
  std::set<int> methods;
  for (const Source& source : results.sources) {
    methods.insert(std::max(1, integer_of(source.versions, "method")));
  }
  return methods;
}

// Why no conclusion can be drawn, if none can.
std::vector<std::string> obstacles_in(const Results& results) {
  std::vector<std::string> obstacles = results.problems();
  if (const std::set<int> methods = methods_of(results); methods.size() > 1) {
    obstacles.push_back(
        fmt::format("the runs come from different machines or versions, and the figures of methods {} cannot "
                    "be compared",
                    fmt::join(methods, " and ")));
  }
  return obstacles;
}

std::vector<std::string> cautions_on_method(const Description& description, const Results& results) {
  const int oldest = *methods_of(results).begin();
  if (oldest >= description.method) return {};
  return {fmt::format("Figures from method {} cannot be compared with this version's, from method {}. {}",
                      oldest, description.method, description.method_change)};
}

// A pattern that matches nothing is likely to be a mistake.
std::vector<std::string> describe_ignored_requests(const Results& results) {
  std::vector<std::string> sentences;
  for (const std::string& pattern : results.sweep.ignored_urls) {
    std::set<std::string> urls;
    for (const Run& run : results.runs) {
      if (!run.outcome) continue;
      for (const FailedRequest& request : run.outcome->failed_requests) {
        if (request.matches(pattern)) urls.insert(request.url);
      }
    }
    sentences.push_back(
        urls.empty() ? fmt::format("--ignore-errors={} matched no failed request.", pattern)
                     : fmt::format("--ignore-errors={} matched {}. The pages were measured without {}.",
                                   pattern, counted(static_cast<double>(urls.size()), "URL"),
                                   urls.size() == 1 ? "it" : "them"));
  }
  return sentences;
}

}  // namespace

std::vector<std::string> Conclusions::paragraphs() const {
  std::vector<std::string> all = cautions;
  for (const Verdict& verdict : verdicts) {
    all.push_back(
        fmt::format("{}: {} {}", verdict.browser, verdict.headline, fmt::join(verdict.details, " ")));
  }
  all.insert(all.end(), findings.begin(), findings.end());
  return all;
}

std::string note_for(const Experiment& experiment, const Sweep& sweep, const CellSummary& summary) {
  if (summary.succeeded + summary.failed == 0) return "not run";
  std::vector<std::string> notes;
  if (summary.succeeded > 0) notes.push_back(experiment.remark(sweep, summary));
  if (summary.failed > 0) {
    notes.push_back(fmt::format("{} of {} runs failed", summary.failed, summary.failed + summary.succeeded));
  }
  if (summary.page_errors > 0) notes.push_back(fmt::format("page errors: {}", summary.page_errors));
  std::erase(notes, "");
  return fmt::to_string(fmt::join(notes, "; "));
}

Conclusions conclude(const Experiment& experiment, const Results& results) {
  Conclusions conclusions{.cautions = cautions_on_method(experiment.description(), results)};
  if (const std::vector<std::string> obstacles = obstacles_in(results); !obstacles.empty()) {
    conclusions.cautions.insert(
        conclusions.cautions.begin(),
        fmt::format("No conclusion is drawn and nothing is recommended: {}.", fmt::join(obstacles, "; ")));
  } else {
    const std::vector<CellSummary> cells = summarize(results);
    conclusions.verdicts = experiment.verdicts(results.sweep, cells);
    conclusions.findings = experiment.findings(results.sweep, cells);
    const auto is_like_first = [&](const Source& source) {
      return is_same_set_up(results.sources.front(), source);
    };
    if (!std::ranges::all_of(results.sources, is_like_first)) {
      conclusions.cautions.emplace_back(
          "The runs come from different machines or versions, which may explain a difference.");
    }
  }
  std::ranges::copy(describe_ignored_requests(results), std::back_inserter(conclusions.findings));
  return conclusions;
}

}  // namespace bulkhead::experiments
