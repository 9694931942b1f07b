// `bulkhead experiment network`
#pragma once

#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

const Experiment& network_experiment();

}  // namespace bulkhead::experiments
