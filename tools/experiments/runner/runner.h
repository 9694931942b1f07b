// Carries out a sweep, one run at a time, on the calling thread.
//
// It needs no handler for Ctrl-C: each run is saved as it ends, and our children die with us.
#pragma once

#include "tools/experiments/runner/results_folder.h"

namespace bulkhead::experiments {

// Adds the runs that `results` lacks. A run that fails is one of them, and no error.
Status run_sweep(const Experiment& experiment, Results& results, const ResultsFolder& folder);

}  // namespace bulkhead::experiments
