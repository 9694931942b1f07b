// One run of network, in a fresh, real browser. It blocks the calling thread.
#pragma once

#include "tools/experiments/runner/results.h"

namespace bulkhead::experiments {

Result<Measurement> measure_network(const Sweep& sweep, const Cell& cell);

}  // namespace bulkhead::experiments
