// What the figures of process-limit show, in words. Any thread.
#pragma once

#include <string>
#include <vector>

#include "tools/experiments/process-limit/workload.h"
#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

// Whether the limit held, was exceeded or never bound.
std::string effect_of_limit(const CellSummary& summary, const Workload& workload);

std::vector<std::string> process_limit_findings(const std::vector<CellSummary>& cells,
                                                const Workload& workload);

}  // namespace bulkhead::experiments
