#include "tools/experiments/network/measurement.h"

#include <algorithm>

#include "common/process_stats.h"
#include "tools/experiments/runner/experiment.h"
#include "tools/experiments/runner/fresh_browser.h"
#include "tools/site-server/client/site_server.h"

namespace bulkhead::experiments {
namespace {

// A thread that lives for less than this can be missed. Looking more often would take a core from the
// browser.
constexpr std::chrono::milliseconds kSampleInterval(5);

std::vector<std::string> network_options(const Cell& cell) {
  std::vector<std::string> options{
      "--network-model=" + text_of(cell, "model"),
      fmt::format("--max-connections-per-host={}", integer_of(cell, "connection_limit"))};
  if (text_of(cell, "pipelining") == "on") options.emplace_back("--http-pipelining");
  return options;
}

// Loads the page while watching the browser process, where all of the networking is.
Status watch_load(FreshBrowser& browser, const std::string& url, Measurement& measurement) {
  const auto cpu_ms = [&] { return to_milliseconds(cpu_time_of(browser.pid()).value_or(Duration())); };
  const double cpu_before = cpu_ms();
  const TimePoint deadline = SteadyClock().now() + browser.patience();
  std::size_t threads = 0;
  double pss_mib = 0;
  TimedCommands commands(browser);
  Status status = commands.send("open " + url);
  while (status) {
    const std::optional<ProcessMemory> memory = memory_of(browser.pid());
    if (!memory) return fail("the memory of process {} cannot be read", browser.pid());
    pss_mib = std::max(pss_mib, static_cast<double>(memory->pss_kib) / 1024);
    threads = std::max(threads, thread_count_of(browser.pid()));
    if (commands.answers().front()) break;
    if (SteadyClock().now() > deadline) return fail("no answer from the browser: timed out");
    status = commands.collect_until(SteadyClock().now() + kSampleInterval);
  }
  if (!status) return status;
  const TimedCommands::Answer& opened = *commands.answers().front();
  if (!opened.reply) return opened.reply.error();
  measurement.figures = {{"load_ms", {opened.delay_ms}},
                         {"threads", {static_cast<double>(threads)}},
                         {"cpu_ms", {cpu_ms() - cpu_before}},
                         {"pss_mib", {pss_mib}}};
  return {};
}

}  // namespace

Result<Measurement> measure_network(const Sweep& sweep, const Cell& cell) {
  SiteServerOptions serving{.root = experiment_files() / "network/site",
                            .latency_ms = integer_of(cell, "latency_ms")};
  const Result<SiteServer> healthy = SiteServer::start(serving);
  serving.stall_ms = integer_of(sweep.workload, "stall_ms");
  const Result<SiteServer> stalling = healthy ? SiteServer::start(serving) : healthy.error();
  Result<FreshBrowser> browser =
      stalling ? FreshBrowser::start(sweep, network_options(cell)) : stalling.error();
  if (!browser) return browser.error();

  const std::string query =
      fmt::format("/?resources={}&hosts={}&stallingPort={}", integer_of(sweep.workload, "resources"),
                  integer_of(sweep.workload, "hosts"), stalling->port());
  Measurement measurement;
  if (const Status loaded = watch_load(*browser, healthy->url("page.localhost", query), measurement); !loaded)
    return loaded.error();
  const Result<boost::json::object> healthy_time = browser->shell().ask("eval 1 healthyTime()");
  if (!healthy_time) return healthy_time.error();
  measurement.figures["healthy_ms"] = {number_of(*healthy_time, "value")};
  measurement.figures["connections"] = {
      static_cast<double>(healthy->take_connection_count() + stalling->take_connection_count())};

  Result<std::vector<std::string>> errors = browser->finish();
  if (!errors) return errors.error();
  measurement.page_errors = std::move(*errors);
  return measurement;
}

}  // namespace bulkhead::experiments
