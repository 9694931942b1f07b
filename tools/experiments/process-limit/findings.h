// What the figures of process-limit show, in words. Any thread.
#pragma once

#include <string>
#include <vector>

#include "tools/experiments/process-limit/workload.h"
#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

// Whether the limit, and any budget of the browser's own, held, was exceeded or had no effect.
std::string effect_of_bounds(const CellSummary& summary, const Workload& workload);

std::vector<std::string> process_limit_findings(const std::vector<CellSummary>& cells,
                                                const Workload& workload);

}  // namespace bulkhead::experiments
