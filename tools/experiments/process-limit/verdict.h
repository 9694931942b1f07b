// Which setting of process-limit to use, for each browser. Any thread.
#pragma once

#include <vector>

#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

// Of the settings that fit the workload's memory budget, the most isolated wins. Among those that are as
// isolated, one that clearly takes less memory wins. The rest is a tie, and goes to the simplest.
std::vector<Verdict> process_limit_verdicts(const Sweep& sweep, const std::vector<CellSummary>& cells);

}  // namespace bulkhead::experiments
