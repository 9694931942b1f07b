#include "tools/experiments/process-limit/measurement.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <numeric>
#include <thread>

#include "common/file.h"
#include "common/process_stats.h"
#include "tools/experiments/process-limit/peak_memory.h"
#include "tools/experiments/process-limit/policy.h"
#include "tools/experiments/process-limit/tabbed_browser.h"
#include "tools/experiments/process-limit/workload.h"
#include "tools/experiments/runner/experiment.h"
#include "tools/site-server/client/site_server.h"

namespace bulkhead::experiments {
namespace {

// For the last tab to be drawn, and for those before it to give up their pixels.
constexpr auto kSettlingTime = std::chrono::milliseconds(150);

int count_sites_that_share(const Census& census) {
  std::set<std::string> sharing;
  for (const Census::Renderer& renderer : census.renderers) {
    if (renderer.sites.size() > 1) sharing.insert(renderer.sites.begin(), renderer.sites.end());
  }
  return static_cast<int>(sharing.size());
}

Result<std::string> read_busy_script() {
  Result<std::string> script = read_file(experiment_files() / "process-limit/busy.js");
  if (script) std::ranges::replace(*script, '\n', ' ');  // A command is one line.
  return script;
}

class ProcessLimitRun {
 public:
  ProcessLimitRun(TabbedBrowser& browser, const Workload& workload)
      : browser_(browser), workload_(workload), peak_(browser.pid()) {}

  // What harms the browser comes last.
  Result<Measurement> measure(const std::vector<std::string>& urls) {
    peak_.start_sampling();
    Status status = open_tabs(urls);
    if (status) status = count_processes_and_memory();
    if (status && workload_.dwell_ms > 0) status = show_each_tab();
    peak_.stop_sampling();  // It would add to the delays that are timed next.
    if (status) status = take_last_census();
    if (status) status = check_generated_pages();
    if (status) status = harm_fullest_renderer();
    if (status) status = browser_.finish();
    if (!status) return status.error();
    record("tabs_discarded", most_discarded_);
    record("peak_pss_mib", peak_mib_);
    measurement_.page_errors = browser_.page_errors();
    measurement_.failed_requests = browser_.failed_requests();
    return measurement_;
  }

 private:
  void record(const std::string& figure, double value) { measurement_.figures[figure].push_back(value); }

  Status open_tabs(const std::vector<std::string>& urls) {
    for (const std::string& url : urls) {
      if (Status read = read_peak(); !read) return read;
      const TimePoint start = SteadyClock().now();
      const Result<std::optional<int>> tab = browser_.open(url);
      if (!tab) return fail("opening {}: {}", url, tab.error().message);
      if (!*tab && workload_.is_generated()) return Error{browser_.page_errors().back()};
      if (!*tab) continue;
      record("load_ms", to_milliseconds(SteadyClock().now() - start));
      loaded_.push_back(**tab);
    }
    return loaded_.empty() ? fail("no page loaded; the first was {}", browser_.page_errors().front())
                           : Status();
  }

  Status take_census() {
    Result<Census> census = browser_.take_census();
    if (!census) return census.error();
    census_ = std::move(*census);
    most_discarded_ = std::max(most_discarded_, census_.discarded);
    return {};
  }

  Status count_processes_and_memory() {
    std::this_thread::sleep_for(kSettlingTime);
    if (Status taken = take_census(); !taken) return taken;
    const Result<std::uint64_t> pss_kib = tree_pss_kib(browser_.pid());
    if (!pss_kib) return pss_kib.error();
    const double pss_mib = static_cast<double>(*pss_kib) / 1024;
    peak_mib_ = std::max(peak_mib_, pss_mib);
    record("renderers", static_cast<double>(census_.renderers.size()));
    record("pss_mib", pss_mib);
    record("sites_sharing", count_sites_that_share(census_));
    if (census_.shared_at_limit) record("shared_at_limit", *census_.shared_at_limit);
    return {};
  }

  Status show_each_tab() {
    for (const int tab : loaded_) {
      Status status = read_peak();
      if (status) status = browser_.show(tab);
      if (status) std::this_thread::sleep_for(std::chrono::milliseconds(workload_.dwell_ms));
      if (status) status = browser_.wait_until_loaded(tab);
      if (!status) return status;
    }
    return {};
  }

  // Opening or showing a tab may discard another, so this comes before each.
  Status read_peak() {
    const Result<double> peak_mib = peak_.read_mib();
    if (!peak_mib) return peak_mib.error();
    peak_mib_ = std::max(peak_mib_, *peak_mib);
    return {};
  }

  Status take_last_census() {
    Status status = read_peak();
    if (status) status = browser_.lift_memory_budget();
    return status ? take_census() : status;
  }

  // A user's page may break. If one of ours does, the machine or the browser is at fault.
  Status check_generated_pages() const {
    const bool is_sound = !workload_.is_generated() || browser_.page_errors().empty();
    return is_sound ? Status() : Error{browser_.page_errors().front()};
  }

  // The worst case: first a tab there is kept busy, and then the renderer is killed.
  Status harm_fullest_renderer() {
    const auto fullest = std::ranges::max_element(
        census_.renderers, {}, [](const Census::Renderer& each) { return each.tabs.size(); });
    if (fullest == census_.renderers.end() || fullest->tabs.empty()) return {};  // Every page has broken.
    const int victim = fullest->tabs.front();
    if (Status measured = measure_delays_beside(victim); !measured) return measured;
    if (Status read = read_peak(); !read) return read;
    const Result<int> lost = browser_.kill_renderer_of(victim);
    if (!lost) return lost.error();
    record("tabs_lost", *lost);
    return {};
  }

  Status measure_delays_beside(int busy_tab) {
    std::vector<int> others;
    for (const Census::Renderer& renderer : census_.renderers) {
      std::ranges::remove_copy(renderer.tabs, std::back_inserter(others), busy_tab);
    }
    if (others.empty()) return {};
    const Result<std::string> script = read_busy_script();
    const Result<std::vector<double>> delays =
        script ? browser_.delays_beside(busy_tab, *script, others) : script.error();
    if (!delays) return delays.error();
    if (delays->empty()) return {};
    record("busy_delay_ms",
           std::reduce(delays->begin(), delays->end()) / static_cast<double>(delays->size()));
    record("busy_delay_worst_ms", std::ranges::max(*delays));
    return {};
  }

  TabbedBrowser& browser_;
  const Workload& workload_;
  Measurement measurement_;
  std::vector<int> loaded_;
  Census census_;
  int most_discarded_ = 0;
  PeakMemory peak_;
  double peak_mib_ = 0;
};

}  // namespace

Result<Measurement> measure_process_limit(const Sweep& sweep, const Cell& cell) {
  const Workload workload = Workload::from(sweep.workload);
  std::optional<SiteServer> server;
  if (!workload.served_folder().empty()) {
    Result<SiteServer> started = SiteServer::start({.root = workload.served_folder()});
    if (!started) return started.error();
    server = std::move(*started);
  }
  const std::vector<std::string> urls = workload.tab_urls(server ? server->port() : 0);
  if (urls.empty()) return fail("the workload has no tabs");
  const auto browser = is_chromium(cell) ? start_chromium(sweep, cell) : start_bulkhead(sweep, cell);
  if (!browser) return browser.error();

  Result<Measurement> measurement = ProcessLimitRun(**browser, workload).measure(urls);
  if (!measurement || !server) return measurement;
  // The port differs from run to run, and the same error should read the same in each.
  const auto remove_port = [port = fmt::format(".localhost:{}", server->port())](std::string& text) {
    boost::algorithm::replace_all(text, port, ".localhost");
  };
  std::ranges::for_each(measurement->page_errors, remove_port);
  for (FailedRequest& request : measurement->failed_requests) {
    for (std::string* text : {&request.page, &request.url, &request.cause}) {
      remove_port(*text);
    }
  }
  return measurement;
}

}  // namespace bulkhead::experiments
