// results.json, written and read back; docs/experiments.md describes it. Any thread.
#pragma once

#include <boost/json/object.hpp>

#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {

boost::json::object to_json(const Experiment& experiment, const Results& results);

// The file may be damaged, or older than some of the experiment's settings and figures.
Result<Results> from_json(const Description& description, const boost::json::object& stored);

}  // namespace bulkhead::experiments
