// One run: a fresh, real browser opens the workload's tabs and is measured. It blocks the calling thread.
#pragma once

#include "tools/experiments/runner/results.h"

namespace bulkhead::experiments {

Result<Measurement> measure_process_limit(const Sweep& sweep, const Cell& cell);

}  // namespace bulkhead::experiments
