// Finding the installed Chromium, and the command that starts it for a cell. Calls block.
#pragma once

#include <string>
#include <vector>

#include "tools/experiments/process-limit/tabbed_browser.h"

namespace bulkhead::experiments {

// The program and its version.
Result<std::string> describe_chromium();

Result<std::vector<std::string>> chromium_command(const Sweep& sweep, const Cell& cell);

}  // namespace bulkhead::experiments
