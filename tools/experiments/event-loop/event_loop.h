// `bulkhead experiment event-loop`
#pragma once

#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

const Experiment& event_loop_experiment();

}  // namespace bulkhead::experiments
