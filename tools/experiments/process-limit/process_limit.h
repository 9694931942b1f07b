// `bulkhead experiment process-limit`
#pragma once

#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

const Experiment& process_limit_experiment();

}  // namespace bulkhead::experiments
