// The forms in which results are given out; docs/experiments.md describes them. Any thread.
#pragma once

#include <boost/json/object.hpp>

#include <string>

#include "tools/experiments/results.h"

namespace bulkhead::experiments {

// A row per cell, for a terminal.
std::string to_table(const Results& results);

// A row per run.
std::string to_csv(const Results& results);

// Everything, with the machine and the versions.
boost::json::object to_json(const Results& results);

// A page that needs no other file. It draws itself from the JSON.
Result<std::string> to_report(const boost::json::object& json);

}  // namespace bulkhead::experiments
