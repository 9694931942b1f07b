#include "tools/experiments/event-loop/event_loop.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/json/json_reader.h"
#include "tools/experiments/event-loop/measurement.h"
#include "tools/experiments/runner/statistics.h"

namespace bulkhead::experiments {
namespace {

// The threshold of a long task: input that is handled within this feels immediate.
constexpr double kImmediateMs = 50;

Description describe_event_loop() {
  using enum Figure::Kind;
  return {
      .name = "event-loop",
      .question = "How does the way a long job is split change what the user feels?",
      .options = {{"--methods", "M,M", "Of one-piece, microtasks, timeout, yield and worker. Default: all",
                   Option::Kind::setting},
                  {"--primes-below", "N", "The job counts these. Default: 4000000"},
                  {"--slice", "DURATION", "How long a split job runs between pauses. Default: 5ms"},
                  {"--input-every", "DURATION", "The time between key presses. Default: 30ms"}},
      .settings = {{.name = "method", .heading = "method", .option = "--methods", .is_on_axis = true}},
      .figures = {{"input_delay_ms", samples, "input delay ms", "Median input delay, ms"},
                  {"frames_dropped", count, "dropped frames", "Dropped frames"},
                  {"frames_presented", count, "shown frames", "Frames shown"},
                  {"long_tasks", count, "long tasks", "Tasks of over 50 ms"},
                  {"total_ms", amount, "total ms", "The job's total time, ms"}},
      .csv_columns = {"method", "primes_below", "slice_ms", "input_every_ms", "seed", "repeat", "status",
                      "input_delay_median_ms", "input_delay_p95_ms", "frames_dropped", "frames_presented",
                      "long_tasks", "total_ms", "page_errors", "error"}};
}

double slowest_inputs_ms(const CellSummary& summary) {
  return summary.find("input_delay_ms").value_or(Spread{}).percentile_95;
}

std::string describe_method(const CellSummary& summary, const std::vector<CellSummary>& cells) {
  const double total_ms = summary.median("total_ms");
  const CellSummary& fastest =
      *std::ranges::min_element(cells, {}, [](const CellSummary& each) { return each.median("total_ms"); });
  const std::string lag =
      is_clearly_less(fastest.runs("total_ms"), summary.runs("total_ms"), cells.size() - 1)
          ? fmt::format(" ({:.0f}% over the fastest)", 100 * (total_ms / fastest.median("total_ms") - 1))
          : "";
  return fmt::format(
      "With {}, the job took {:.0f} ms{}, 95% of key presses were handled within {:.0f} ms, and dropped "
      "frames numbered {:g}.",
      text_of(summary.cell, "method"), total_ms, lag, slowest_inputs_ms(summary),
      summary.median("frames_dropped"));
}

std::string describe_fastest(const std::vector<CellSummary>& responsive) {
  if (responsive.empty()) return fmt::format("No method kept input within {} ms.", kImmediateMs);
  std::vector<std::string> names;
  for (const CellSummary& summary : lowest_in("total_ms", responsive)) {
    names.push_back(text_of(summary.cell, "method"));
  }
  return fmt::format(
      "Of the methods that kept input within {} ms, {} {}.", kImmediateMs, fmt::join(names, " and "),
      names.size() == 1 ? "was the fastest" : "tie: the runs do not show which is the fastest");
}

class EventLoopExperiment final : public Experiment {
 public:
  const Description& description() const override { return description_; }

  void plan(OptionReader& options, Sweep& sweep) const override {
    constexpr std::int64_t kMostWork = 100'000'000;  // Minutes, and so already past the usual --timeout.
    const std::vector<std::string_view> methods{"one-piece", "microtasks", "timeout", "yield", "worker"};
    sweep.cells = crossed(std::vector<Cell>(1), "method",
                          options.choices("--methods", fmt::to_string(fmt::join(methods, ",")), methods));
    sweep.workload["primes_below"] = options.count("--primes-below", 4'000'000, 1000, kMostWork);
    sweep.workload["slice_ms"] = options.milliseconds("--slice", "5ms");
    sweep.workload["input_every_ms"] = options.milliseconds("--input-every", "30ms");
    if (sweep.workload["input_every_ms"] == 0) options.reject(fail("--input-every must be 1ms or more"));
  }

  Result<Measurement> measure(const Sweep& sweep, const Cell& cell) const override {
    return measure_event_loop(sweep, cell);
  }

  std::string remark(const Sweep& /*sweep*/, const CellSummary& summary) const override {
    return slowest_inputs_ms(summary) <= kImmediateMs ? "responsive" : "input had to wait";
  }

  std::vector<std::string> findings(const Sweep& /*sweep*/,
                                    const std::vector<CellSummary>& cells) const override {
    std::vector<CellSummary> responsive;
    std::vector<std::string> sentences;
    for (const CellSummary& summary : cells) {
      sentences.push_back(describe_method(summary, cells));
      if (slowest_inputs_ms(summary) <= kImmediateMs) responsive.push_back(summary);
    }
    sentences.push_back(describe_fastest(responsive));
    return sentences;
  }

 private:
  const Description description_ = describe_event_loop();
};

}  // namespace

const Experiment& event_loop_experiment() {
  static const EventLoopExperiment experiment;
  return experiment;
}

}  // namespace bulkhead::experiments
