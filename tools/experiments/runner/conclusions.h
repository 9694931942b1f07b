// What is said about results in words. Any thread.
#pragma once

#include <string>
#include <vector>

#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

struct Conclusions {
  // All of it, in the order of the members, with a verdict as one paragraph.
  std::vector<std::string> paragraphs() const;

  std::vector<std::string> cautions;  // Why there are no findings, or why they cannot be relied on.
  std::vector<Verdict> verdicts;
  std::vector<std::string> findings;
};

// The experiment's remark on a cell, and anything that went wrong in it.
std::string note_for(const Experiment& experiment, const Sweep& sweep, const CellSummary& summary);

Conclusions conclude(const Experiment& experiment, const Results& results);

}  // namespace bulkhead::experiments
