#include "tools/experiments/process-limit/process_limit.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/json/json_reader.h"
#include "common/process_stats.h"
#include "common/system_resources.h"
#include "tools/experiments/process-limit/chromium_launch.h"
#include "tools/experiments/process-limit/findings.h"
#include "tools/experiments/process-limit/measurement.h"
#include "tools/experiments/process-limit/policy.h"
#include "tools/experiments/process-limit/verdict.h"

namespace bulkhead::experiments {
namespace {

// The least that a renderer with a small page takes, so that no sweep is refused that might fit.
constexpr double kLeastRendererMib = 1;
constexpr double kLeastChromiumRendererMib = 10;
// In the browser: a pidfd and a socket for each channel; and for each tab, the connection that questions it.
constexpr int kDescriptorsPerRenderer = 4;
constexpr int kDescriptorsAtRest = 32 + kReservedDescriptors;

Description describe_process_limit() {
  using enum Option::Kind;
  using enum Figure::Kind;
  return {
      .name = "process-limit",
      .question = "What does a process limit save, and what does it cost?",
      .options = {{"--limits", "N,N", "Limits to try. Default: 1, and each quarter of the tabs", setting},
                  {"--models", "M,M", "Of site-instance, site, origin, tab and shared", setting},
                  {"--over-limit", "P,P", "Of share and discard", setting},
                  {"--processes-per-site", "N,N", "Caps for each site, or none", setting},
                  {"--budgets", "SIZE,SIZE", "Values of the browser's own --memory-budget, or none", setting},
                  {"--browser", "NAME", "chromium: run the sweep on the installed Chromium too", setting},
                  {"--browsers", "B,B", "Run it on just these, of bulkhead and chromium", setting},
                  {"--tabs", "N", "Tabs in each run. Default: 24, or all of --urls"},
                  {"--sites", "N", "Sites that those tabs are on. Default: 6"},
                  {"--frames", "N", "Frames of other sites in each page. Default: 0"},
                  {"--skew", "S", "Site k is chosen in proportion to 1/k^S. Default: 0, all alike"},
                  {"--urls", "FILE|DIR", "Your own pages: a URL on each line, or a folder", path},
                  {"--memory-budget", "SIZE", "Name the most isolated setting within SIZE, such as 512M"},
                  {"--dwell", "DURATION", "Show each tab in turn for this long. With --memory-budget: 100ms"},
                  {"--ignore-errors", "PATTERN", "Failed requests whose URL has this in it are no error",
                   list}},
      .reserved_browser_options = {"--renderer-process-limit", "--process-model", "--process-per-site"},
      .settings = {{"browser", "browser", "--browsers", "bulkhead"},
                   {"model", "model", "--models", "site-instance"},
                   {"over_limit", "over it", "--over-limit", "share"},
                   {"processes_per_site", "per site", "--processes-per-site", nullptr},
                   {.name = "budget_mib", .heading = "budget", .option = "--budgets", .unit = "M"},
                   {.name = "limit", .heading = "limit", .option = "--limits", .is_on_axis = true}},
      .figures = {{"renderers", count, "renderers", "Renderers"},
                  {"pss_mib", amount, "PSS MiB", "Memory once all tabs are open (PSS), MiB"},
                  {"peak_pss_mib", amount, "peak MiB", "Peak memory since launch, MiB"},
                  {"load_ms", samples, "load ms", "Median page load, ms"},
                  {"busy_delay_ms", amount, "busy ms",
                   "Mean delay that one busy tab causes in the others, ms"},
                  {"busy_delay_worst_ms", amount},
                  {"tabs_lost", count, "lost", "Tabs lost when the fullest renderer is killed"},
                  {"tabs_discarded", count, "discarded", "Tabs discarded"},
                  {"sites_sharing", count, "sharing", "Sites that share a process with another"},
                  {"shared_at_limit", count}},
      .csv_columns = {"model",         "limit",
                      "tabs",          "sites",
                      "seed",          "repeat",
                      "status",        "renderers",
                      "pss_mib",       "load_median_ms",
                      "load_p95_ms",   "page_errors",
                      "error",         "browser",
                      "over_limit",    "processes_per_site",
                      "busy_delay_ms", "busy_delay_worst_ms",
                      "tabs_lost",     "tabs_discarded",
                      "sites_sharing", "peak_pss_mib",
                      "budget_mib"},
      .method = 3,
      .method_change =
          "Its peak memory left out the loading of pages, and it missed most failed requests, so run the "
          "sweep again before you rely on it."};
}

std::vector<std::string> read_browsers(OptionReader& options) {
  const std::vector<std::string_view> known{"bulkhead", "chromium"};
  if (options.has("--browsers") && options.has("--browser"))
    options.reject(fail("give --browser or --browsers, not both"));
  const bool adds_chromium =
      std::ranges::count(options.choices("--browser", "bulkhead", known), "chromium") > 0;
  return options.choices("--browsers", adds_chromium ? "bulkhead,chromium" : "bulkhead", known);
}

std::vector<boost::json::value> read_caps(OptionReader& options) {
  std::vector<boost::json::value> caps;
  for (const std::string& item : options.items("--processes-per-site", "none")) {
    const boost::json::value cap = item == "none"
                                       ? boost::json::value()
                                       : boost::json::value(options.to_count("--processes-per-site", item));
    if (std::ranges::count(caps, cap) == 0) caps.push_back(cap);
  }
  return caps;
}

std::vector<boost::json::value> read_budgets(OptionReader& options) {
  std::vector<boost::json::value> budgets;
  for (const std::string& item : options.items("--budgets", "none")) {
    const boost::json::value budget =
        item == "none" ? boost::json::value() : boost::json::value(options.to_mebibytes("--budgets", item));
    if (std::ranges::count(budgets, budget) == 0) budgets.push_back(budget);
  }
  return budgets;
}

std::vector<Cell> plan_cells(OptionReader& options, int tabs) {
  // A soft limit changes nothing when every tab is a different site, so the usual sweep has hard ones too.
  const bool is_usual = !options.has("--limits") && !options.has("--models") &&
                        !options.has("--over-limit") && !options.has("--budgets");
  const auto quarters = [tabs](int count) { return std::max(1, count * tabs / 4); };

  std::vector<Cell> cells = crossed(std::vector<Cell>(1), "browser", read_browsers(options));
  cells = crossed(cells, "model",
                  options.choices("--models", is_usual ? "site-instance,tab" : "site-instance",
                                  {"site-instance", "site", "origin", "tab", "shared"}));
  cells =
      crossed(cells, "over_limit",
              options.choices("--over-limit", is_usual ? "share,discard" : "share", {"share", "discard"}));
  cells = crossed(cells, "processes_per_site", read_caps(options));
  cells = crossed(cells, "budget_mib", read_budgets(options));
  const std::string usual_limits =
      options.has("--budgets")
          ? std::to_string(tabs)
          : fmt::format("1,{},{},{},{}", quarters(1), quarters(2), quarters(3), quarters(4));
  cells = crossed(cells, "limit", options.counts("--limits", usual_limits));

  const bool wants_chromium = std::ranges::any_of(cells, is_chromium);
  std::erase_if(cells, [&](const Cell& cell) {
    const bool adds_little =
        is_usual && text_of(cell, "model") == "tab" && text_of(cell, "over_limit") == "discard";
    return adds_little || (is_chromium(cell) && !chromium_can_run(cell));
  });
  if (wants_chromium && std::ranges::none_of(cells, is_chromium)) {
    options.reject(
        fail("Chromium has none of these settings: it has no `shared`, no `discard`, no cap for each site "
             "and no budget"));
  }
  return cells;
}

// How many renderers a cell is sure to need.
int least_renderers(const Cell& cell, const Workload& workload) {
  if (number_of(cell, "budget_mib") > 0) return 1;  // The browser discards what does not fit.
  const std::string model = text_of(cell, "model");
  const int cap = integer_of(cell, "processes_per_site");
  int wanted = cap > 0 ? std::min(workload.tabs, cap * workload.sites) : workload.tabs;
  if (model == "site") wanted = workload.sites;
  if (model == "shared") wanted = 1;
  const int within_limit = std::min(wanted, integer_of(cell, "limit"));
  const bool limit_is_hard = model == "tab" || model == "shared" || text_of(cell, "over_limit") == "discard";
  return limit_is_hard ? within_limit : std::max(within_limit, workload.sites);
}

Status check_room(const Sweep& sweep) {
  const Workload workload = Workload::from(sweep.workload);
  const double available_mib = static_cast<double>(available_memory_kib()) / 1024;
  const std::uint64_t descriptor_limit = raise_descriptor_limit();
  for (const Cell& cell : sweep.cells) {
    const int renderers = least_renderers(cell, workload);
    const std::string start =
        fmt::format("the sweep cannot fit: at limit {}, {} renderers", integer_of(cell, "limit"), renderers);
    const double needed_mib = renderers * (is_chromium(cell) ? kLeastChromiumRendererMib : kLeastRendererMib);
    if (needed_mib > available_mib) {
      return fail("{} need over {:.0f} MiB of memory, and {:.0f} MiB are available; use fewer tabs", start,
                  needed_mib, available_mib);
    }
    const int live_tabs = text_of(cell, "over_limit") == "discard" ? renderers : workload.tabs;
    const int descriptors = kDescriptorsAtRest + renderers * kDescriptorsPerRenderer + live_tabs;
    if (std::cmp_greater(descriptors, descriptor_limit)) {
      return fail(
          "{} and their tabs need about {} descriptors, and `ulimit -Hn` allows {}; raise it, or use fewer "
          "tabs",
          start, descriptors, descriptor_limit);
    }
  }
  return {};
}

class ProcessLimit final : public Experiment {
 public:
  const Description& description() const override { return description_; }

  void plan(OptionReader& options, Sweep& sweep) const override {
    Workload::plan(options, sweep.workload);
    sweep.cells = plan_cells(options, integer_of(sweep.workload, "tabs"));
    if (options.has("--ignore-errors")) sweep.ignore_urls(options.items("--ignore-errors", ""));
  }

  Result<boost::json::object> prepare(const Sweep& sweep) const override {
    if (const Status fits = check_room(sweep); !fits) return fits.error();
    if (std::ranges::none_of(sweep.cells, is_chromium)) return boost::json::object();
    const Result<std::string> chromium = describe_chromium();
    if (!chromium) return chromium.error();
    return boost::json::object{{"chromium", *chromium}};
  }

  Result<Measurement> measure(const Sweep& sweep, const Cell& cell) const override {
    return measure_process_limit(sweep, cell);
  }

  std::string remark(const Sweep& sweep, const CellSummary& summary) const override {
    return effect_of_bounds(summary, Workload::from(sweep.workload));
  }

  std::vector<Verdict> verdicts(const Sweep& sweep, const std::vector<CellSummary>& cells) const override {
    return process_limit_verdicts(sweep, cells);
  }

  std::vector<std::string> findings(const Sweep& sweep,
                                    const std::vector<CellSummary>& cells) const override {
    return process_limit_findings(cells, Workload::from(sweep.workload));
  }

 private:
  const Description description_ = describe_process_limit();
};

}  // namespace

const Experiment& process_limit_experiment() {
  static const ProcessLimit experiment;
  return experiment;
}

}  // namespace bulkhead::experiments
