// Finding the installed Chromium, and saying a cell in its switches. Calls block.
#pragma once

#include <string>
#include <vector>

#include "tools/experiments/process-limit/tabbed_browser.h"

namespace bulkhead::experiments {

// It has no switch for discarding at a limit, for a cap on each site, or for one process.
bool chromium_can_run(const Cell& cell);

// The program and its version.
Result<std::string> describe_chromium();

Result<std::vector<std::string>> chromium_command(const Sweep& sweep, const Cell& cell);

}  // namespace bulkhead::experiments
