// The forms in which results are given to people and spreadsheets; docs/experiments.md describes them. Any
// thread.
#pragma once

#include <string>

#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

// A row per cell, the pages' errors and the conclusions, for a terminal.
std::string to_table(const Experiment& experiment, const Results& results);

// A row per run.
std::string to_csv(const Description& description, const Results& results);

// A page that needs no other file. It draws itself from `stored`, the content of results.json.
Result<std::string> to_report(const Description& description, const Sweep& sweep,
                              const boost::json::object& stored);

std::string quote_for_shell(const std::string& word);

}  // namespace bulkhead::experiments
