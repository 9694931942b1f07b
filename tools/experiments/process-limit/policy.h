// A cell of process-limit, said in words and in each browser's switches. Any thread.
#pragma once

#include <string>
#include <vector>

#include "tools/experiments/runner/results.h"

namespace bulkhead::experiments {

bool is_chromium(const Cell& cell);

// All of a cell but its browser and its limit, such as "model site, discarding".
std::string describe_policy(const Cell& cell);

// Chromium has no switch for discarding at a limit, a cap on each site, a memory budget, or one process.
bool chromium_can_run(const Cell& cell);

// What makes the cell's browser behave so, and the sweep's other options that go to that browser.
std::vector<std::string> switches_for(const Cell& cell);
std::vector<std::string> shared_options_for(const Cell& cell, const Sweep& sweep);

}  // namespace bulkhead::experiments
