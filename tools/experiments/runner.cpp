#include "tools/experiments/runner.h"

#include <algorithm>
#include <cstdio>
#include <random>

#include "common/text.h"
#include "tools/site-server/client/site_server.h"

namespace bulkhead::experiments {
namespace {

// Shuffled, so that a machine that warms up or gets busy favours no cell.
std::vector<Run> plan_runs(const Sweep& sweep) {
  std::vector<Run> runs;
  for (int repeat = 1; repeat <= sweep.repeat; ++repeat) {
    const std::ptrdiff_t round_start = std::ssize(runs);
    for (const Cell& cell : sweep.cells) {
      runs.push_back({.cell = cell, .repeat = repeat});
    }
    std::shuffle(runs.begin() + round_start, runs.end(), std::mt19937(sweep.workload.seed + repeat));
  }
  return runs;
}

std::vector<std::string> options_for(const Cell& cell, const Sweep& sweep) {
  std::vector<std::string> options = sweep.browser_options;
  options.push_back(fmt::format("--renderer-process-limit={}", cell.limit));
  return options;
}

std::string describe_outcome(const Result<Measurement>& outcome) {
  if (!outcome) return "failed: " + escape_for_terminal(outcome.error().message);
  return fmt::format("{:.1f} MiB, renderers: {}", outcome->pss_mib, outcome->renderers);
}

}  // namespace

Status run_sweep(Results& results, const ResultsFolder& folder) {
  const Result<SiteServer> server = SiteServer::start({.root = sibling_program("experiment-files") / "page"});
  if (!server) return server.error();
  std::vector<std::string> urls;
  for (const std::string& host : results.sweep.workload.hosts()) {
    urls.push_back(server->url(host, "/"));
  }

  std::vector<Run> plan = plan_runs(results.sweep);
  for (Run& run : plan) {
    run.outcome = measure(options_for(run.cell, results.sweep), urls);
    results.runs.push_back(run);
    if (Status saved = folder.save(results); !saved) return saved;
    fmt::print(stderr, "[{}/{}] limit {}: {}\n", results.runs.size(), plan.size(), run.cell.limit,
               describe_outcome(run.outcome));
  }
  return {};
}

}  // namespace bulkhead::experiments
