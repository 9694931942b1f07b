#include "tools/experiments/network/network.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/json/json_reader.h"
#include "common/system_resources.h"
#include "tools/experiments/network/measurement.h"
#include "tools/experiments/runner/statistics.h"

namespace bulkhead::experiments {
namespace {

Description describe_network() {
  using enum Option::Kind;
  using enum Figure::Kind;
  return {
      .name = "network",
      .question = "How do the classic network models load a page of many resources?",
      .options = {{"--models", "M,M",
                   "Of event-loop, thread-pool, thread-per-request and blocking-select. Default: all",
                   setting},
                  {"--pipelining", "off,on", "Default: both", setting},
                  {"--connections", "N,N", "Limits on the connections to each host. Default: 2,6", setting},
                  {"--latencies", "D,D", "The servers' round trips. Default: 0ms,20ms", setting},
                  {"--resources", "N", "Scripts that the page loads from the healthy hosts. Default: 60"},
                  {"--hosts", "N", "Healthy hosts. Default: 3"},
                  {"--stall", "DURATION", "How long one more server stalls in mid-answer. Default: 300ms"}},
      .reserved_browser_options = {"--network-model", "--http-pipelining", "--max-connections-per-host"},
      .settings = {{"model", "model", "--models"},
                   {"pipelining", "pipelining", "--pipelining"},
                   {.name = "latency_ms",
                    .heading = "latency",
                    .option = "--latencies",
                    .is_on_axis = true,
                    .unit = "ms"},
                   {.name = "connection_limit",
                    .heading = "per host",
                    .option = "--connections",
                    .is_on_axis = true}},
      .figures = {{"healthy_ms", amount, "healthy ms", "Until the healthy hosts' scripts have run, ms"},
                  {"load_ms", amount, "load ms", "Until the load event, with the stalling server, ms"},
                  {"connections", count, "connections", "Connections opened"},
                  {"threads", count, "threads", "Most threads in the browser process"},
                  {"cpu_ms", amount, "CPU ms", "CPU time of the browser process, ms"},
                  {"pss_mib", amount, "PSS MiB", "Peak memory (PSS) of the browser process, MiB"}},
      .csv_columns = {"model", "pipelining", "connection_limit", "latency_ms", "resources", "hosts",
                      "stall_ms", "seed", "repeat", "status", "load_ms", "healthy_ms", "connections",
                      "threads", "cpu_ms", "pss_mib", "page_errors", "error"}};
}

std::vector<std::int64_t> read_latencies(OptionReader& options) {
  std::set<std::int64_t> latencies;
  for (const std::string& item : options.items("--latencies", "0ms,20ms")) {
    latencies.insert(options.to_milliseconds("--latencies", item));
  }
  return {latencies.begin(), latencies.end()};
}

// The other two speak HTTP/1.0, with a connection for each request.
bool keeps_connections(const Cell& cell) {
  return text_of(cell, "model") == "event-loop" || text_of(cell, "model") == "thread-pool";
}

const CellSummary* find_variant(const std::vector<CellSummary>& cells, Cell cell, std::string_view setting,
                                boost::json::value value) {
  cell[setting] = std::move(value);
  const auto found = std::ranges::find(cells, cell, &CellSummary::cell);
  return found != cells.end() ? &*found : nullptr;
}

std::string describe_change(const CellSummary& from, const CellSummary& to) {
  const std::span<const double> before = from.runs("healthy_ms");
  const std::span<const double> after = to.runs("healthy_ms");
  const bool is_clear = is_clearly_less(before, after) || is_clearly_less(after, before);
  return fmt::format("{:.0f} ms{}", to.median("healthy_ms"), is_clear ? "" : ", which is a tie");
}

// `base` is a model under the conditions that are described; its neighbours in the sweep show what matters.
std::string describe_model(const CellSummary& base, const std::vector<CellSummary>& cells, int lowest_limit) {
  std::string text =
      fmt::format("Model {}: {:.0f} ms, with {:g} connections, up to {:g} threads and {:.0f} ms of CPU.",
                  text_of(base.cell, "model"), base.median("healthy_ms"), base.median("connections"),
                  base.median("threads"), base.median("cpu_ms"));
  const CellSummary* pipelined = find_variant(cells, base.cell, "pipelining", "on");
  if (pipelined && pipelined != &base && keeps_connections(base.cell)) {
    text += fmt::format(" With pipelining: {}.", describe_change(base, *pipelined));
  }
  const CellSummary* limited = find_variant(cells, base.cell, "connection_limit", lowest_limit);
  if (limited && limited != &base) {
    text += fmt::format(" With {} for each host: {}.", lowest_limit, describe_change(base, *limited));
  }
  return text;
}

class NetworkExperiment final : public Experiment {
 public:
  const Description& description() const override { return description_; }

  void plan(OptionReader& options, Sweep& sweep) const override {
    const std::vector<std::string_view> models{"event-loop", "thread-pool", "thread-per-request",
                                               "blocking-select"};
    std::vector<Cell> cells =
        crossed(std::vector<Cell>(1), "model",
                options.choices("--models", fmt::to_string(fmt::join(models, ",")), models));
    cells = crossed(cells, "pipelining", options.choices("--pipelining", "off,on", {"off", "on"}));
    cells = crossed(cells, "latency_ms", read_latencies(options));
    sweep.cells = crossed(cells, "connection_limit", options.counts("--connections", "2,6"));
    sweep.workload["resources"] = options.count("--resources", 60);
    sweep.workload["hosts"] = options.count("--hosts", 3);
    sweep.workload["stall_ms"] = options.milliseconds("--stall", "300ms");
  }

  Result<boost::json::object> prepare(const Sweep& sweep) const override {
    constexpr int kDescriptorsAtRest = 48 + kReservedDescriptors;
    constexpr int kUsualMostConnections = 256;
    const std::uint64_t allowed = raise_descriptor_limit();
    for (const Cell& cell : sweep.cells) {
      const int sockets =
          std::min({integer_of(cell, "connection_limit") * integer_of(sweep.workload, "hosts"),
                    integer_of(sweep.workload, "resources"), kUsualMostConnections});
      if (std::cmp_less_equal(kDescriptorsAtRest + sockets, allowed)) continue;
      return fail("the sweep cannot fit: it needs about {} descriptors, and `ulimit -Hn` allows {}",
                  kDescriptorsAtRest + sockets, allowed);
    }
    return boost::json::object();
  }

  Result<Measurement> measure(const Sweep& sweep, const Cell& cell) const override {
    return measure_network(sweep, cell);
  }

  std::string remark(const Sweep& /*sweep*/, const CellSummary& summary) const override {
    const bool is_moot = text_of(summary.cell, "pipelining") == "on" && !keeps_connections(summary.cell);
    return is_moot ? "HTTP/1.0 cannot pipeline" : "";
  }

  // The models are compared at the highest latency and limit, where they differ most.
  std::vector<std::string> findings(const Sweep& sweep,
                                    const std::vector<CellSummary>& cells) const override {
    const auto limit_of = [](const Cell& cell) { return integer_of(cell, "connection_limit"); };
    const auto conditions_of = [&](const Cell& cell) {
      return std::tuple(integer_of(cell, "latency_ms"), limit_of(cell), text_of(cell, "pipelining") == "off");
    };
    const Cell base = std::ranges::max(sweep.cells, {}, conditions_of);
    std::vector<std::string> sentences{
        fmt::format("These are the times for the healthy hosts' {} scripts, with round trips of {} ms, a "
                    "limit of {} for each "
                    "host and pipelining {}, while another server stalls for {} ms.",
                    integer_of(sweep.workload, "resources"), integer_of(base, "latency_ms"), limit_of(base),
                    text_of(base, "pipelining"), integer_of(sweep.workload, "stall_ms"))};
    for (const CellSummary& summary : cells) {
      if (conditions_of(summary.cell) != conditions_of(base)) continue;
      sentences.push_back(
          describe_model(summary, cells, limit_of(std::ranges::min(sweep.cells, {}, limit_of))));
    }
    std::vector<CellSummary> rivals = cells;
    std::erase_if(rivals, [&](const CellSummary& summary) {
      return summary.cell.at("latency_ms") != base.at("latency_ms");
    });
    const std::vector<CellSummary> ties = lowest_in("healthy_ms", rivals);
    const CellSummary& best = *std::ranges::min_element(
        ties, {}, [](const CellSummary& summary) { return summary.median("healthy_ms"); });
    sentences.push_back(fmt::format("The shortest time at that latency was {:.0f} ms: {}.",
                                    best.median("healthy_ms"),
                                    describe_cell(description_.settings, best.cell)));
    if (ties.size() > 1) {
      sentences.back() += fmt::format(" That is a tie: the runs do not tell it apart from {}.",
                                      counted(static_cast<double>(ties.size() - 1), "other setting"));
    }
    return sentences;
  }

 private:
  const Description description_ = describe_network();
};

}  // namespace

const Experiment& network_experiment() {
  static const NetworkExperiment experiment;
  return experiment;
}

}  // namespace bulkhead::experiments
