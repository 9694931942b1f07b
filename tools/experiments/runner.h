// Carries out a sweep, one run at a time, on the calling thread. Progress goes to standard error.
//
// It needs no handler for Ctrl-C: each run is saved as it ends, and our children die with us.
#pragma once

#include "common/result.h"
#include "tools/experiments/results.h"
#include "tools/experiments/results_folder.h"

namespace bulkhead::experiments {

// Adds the runs of `results.sweep` to `results`. A run that fails is one of them, and no error.
Status run_sweep(Results& results, const ResultsFolder& folder);

}  // namespace bulkhead::experiments
