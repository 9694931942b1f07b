#include "tools/experiments/results.h"

#include <fmt/format.h>

#include <algorithm>

namespace bulkhead::experiments {
namespace {

std::string effect_of_limit(int limit, double renderers, const Workload& workload) {
  if (renderers > limit) return "exceeded, as sites never share";
  if (renderers >= workload.tabs) return "never bound";
  return "held";
}

CellSummary summarize_cell(const Cell& cell, const Results& results) {
  std::vector<double> renderers;
  std::vector<double> pss_mib;
  std::vector<double> load_ms;
  std::size_t failures = 0;
  std::size_t page_errors = 0;
  for (const Run& run : results.runs) {
    if (run.cell != cell) continue;
    if (!run.outcome) {
      ++failures;
      continue;
    }
    renderers.push_back(run.outcome->renderers);
    pss_mib.push_back(run.outcome->pss_mib);
    load_ms.insert(load_ms.end(), run.outcome->load_ms.begin(), run.outcome->load_ms.end());
    page_errors += run.outcome->page_errors.size();
  }

  CellSummary summary{.cell = cell};
  std::vector<std::string> notes;
  if (!renderers.empty()) {
    summary.figures = {Spread::of(renderers), Spread::of(pss_mib), Spread::of(load_ms)};
    notes.push_back(effect_of_limit(cell.limit, summary.figures->renderers.most, results.sweep.workload));
  }
  if (failures > 0)
    notes.push_back(fmt::format("{} of {} runs failed", failures, failures + renderers.size()));
  if (page_errors > 0) notes.push_back(fmt::format("page errors: {}", page_errors));
  summary.note = notes.empty() ? "not run" : fmt::to_string(fmt::join(notes, "; "));
  return summary;
}

}  // namespace

Spread Spread::of(std::vector<double> values) {
  BULKHEAD_CHECK(!values.empty());
  std::ranges::sort(values);
  const std::size_t count = values.size();
  return {.least = values.front(),
          .median = (values[(count - 1) / 2] + values[count / 2]) / 2,
          .percentile_95 = values[(95 * count + 99) / 100 - 1],
          .most = values.back()};
}

std::vector<CellSummary> summarize(const Results& results) {
  std::vector<CellSummary> summaries;
  summaries.reserve(results.sweep.cells.size());
  for (const Cell& cell : results.sweep.cells) {
    summaries.push_back(summarize_cell(cell, results));
  }
  return summaries;
}

}  // namespace bulkhead::experiments
