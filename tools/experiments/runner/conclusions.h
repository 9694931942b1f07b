// What is said about results in words. Any thread.
#pragma once

#include <string>
#include <vector>

#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

// The experiment's remark on a cell, and anything that went wrong in it.
std::string note_for(const Experiment& experiment, const Sweep& sweep, const CellSummary& summary);

// The experiment's findings, or why there are none.
std::vector<std::string> conclusions(const Experiment& experiment, const Results& results);

}  // namespace bulkhead::experiments
