// One run: a fresh, real browser opens the workload's tabs and is measured. It blocks the calling thread.
#pragma once

#include <string>
#include <vector>

#include "common/result.h"

namespace bulkhead::experiments {

struct Measurement {
  int renderers = 0;                     // Without the spare.
  double pss_mib = 0;                    // Of all the browser's processes.
  std::vector<double> load_ms;           // For each tab, from sending `open` to its reply.
  std::vector<std::string> page_errors;  // A page that broke looks cheap, so these go with the figures.
};

Result<Measurement> measure(const std::vector<std::string>& browser_options,
                            const std::vector<std::string>& urls);

}  // namespace bulkhead::experiments
