#include "tools/experiments/runner/runner.h"

#include "tools/experiments/runner/progress.h"

namespace bulkhead::experiments {

Status run_sweep(const Experiment& experiment, Results& results, const ResultsFolder& folder) {
  // The plan is saved before the first run, so that even that one can be resumed.
  if (Status saved = folder.save(experiment, results); !saved) return saved;

  const std::vector<Setting> settings = telling_settings(experiment.description(), results.sweep.cells);
  std::vector<Run> plan = results.missing_runs();
  Progress progress(results.runs.size(), results.runs.size() + plan.size());
  for (Run& run : plan) {
    progress.start_run(describe_cell(settings, run.cell));
    run.outcome = experiment.measure(results.sweep, run.cell);
    results.runs.push_back(run);
    if (Status saved = folder.save(experiment, results); !saved) return saved;
    progress.end_run(run.outcome ? "" : run.outcome.error().message);
  }
  return {};
}

}  // namespace bulkhead::experiments
