// What a sweep set out to do, what each of its runs measured, and what that comes to. Values; any thread.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/result.h"
#include "tools/experiments/measurement.h"
#include "tools/experiments/workload.h"

namespace bulkhead::experiments {

// One setting of the browser.
struct Cell {
  std::string model = "site-instance";
  int limit = 0;

  bool operator==(const Cell&) const = default;
};

struct Sweep {
  std::vector<Cell> cells;
  int repeat = 3;
  Workload workload;
  std::vector<std::string> browser_options;  // The same in every run.
};

struct Run {
  Cell cell;
  int repeat = 0;  // From 1.
  Result<Measurement> outcome;
};

struct Results {
  std::vector<std::string> command;
  Sweep sweep;
  std::vector<Run> runs;  // Those that have ended, in their order.
};

struct Spread {
  // `values` is not empty.
  static Spread of(std::vector<double> values);

  double least;
  double median;
  double percentile_95;  // By nearest rank, so it is a value that occurred.
  double most;
};

struct CellSummary {
  // Over the runs that succeeded.
  struct Figures {
    Spread renderers;
    Spread pss_mib;
    Spread load_ms;  // All their tabs together.
  };

  Cell cell;
  std::optional<Figures> figures;
  std::string note;  // What the limit did, and anything that went wrong.
};

std::vector<CellSummary> summarize(const Results& results);

}  // namespace bulkhead::experiments
