#include "tools/experiments/runner/conclusions.h"

#include <fmt/format.h>

#include <algorithm>

namespace bulkhead::experiments {
namespace {

// A program that only one of them used, such as Chromium, makes no difference.
bool is_comparable(const Source& left, const Source& right) {
  const auto agrees = [&](const auto& version) {
    const boost::json::value* other = right.versions.if_contains(version.key());
    return !other || *other == version.value();
  };
  return left.machine == right.machine &&
         left.versions.contains("method") == right.versions.contains("method") &&
         std::ranges::all_of(left.versions, agrees);
}

}  // namespace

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

std::vector<std::string> conclusions(const Experiment& experiment, const Results& results) {
  if (const std::vector<std::string> problems = results.problems(); !problems.empty()) {
    return {fmt::format("No conclusion is drawn and nothing is recommended: {}.", fmt::join(problems, "; "))};
  }
  std::vector<std::string> sentences = experiment.findings(results.sweep, summarize(results));
  const auto is_like_first = [&](const Source& source) {
    return is_comparable(results.sources.front(), source);
  };
  if (!std::ranges::all_of(results.sources, is_like_first)) {
    sentences.emplace_back(
        "The runs come from different machines or versions, which may explain a difference.");
  }
  return sentences;
}

}  // namespace bulkhead::experiments
