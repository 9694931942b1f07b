#include "tools/experiments/measurement.h"

#include "common/clock.h"
#include "tools/shell-client/shell_client.h"

namespace bulkhead::experiments {
namespace {

namespace json = boost::json;

Status open_tabs(ShellClient& browser, const std::vector<std::string>& urls, Measurement& measurement) {
  for (const std::string& url : urls) {
    const TimePoint start = SteadyClock().now();
    const Result<json::object> opened = browser.ask("open " + url);
    if (!opened) return fail("opening {}: {}", url, opened.error().message);
    measurement.load_ms.push_back(to_milliseconds(SteadyClock().now() - start));
  }
  return {};
}

Status measure_processes(ShellClient& browser, Measurement& measurement) {
  const Result<json::object> listing = browser.ask("ps");
  if (!listing) return listing.error();
  for (const json::value& process : listing->at("processes").as_array()) {
    const json::value& pss_kib = process.at("pss_kib");
    if (!pss_kib.is_number() || pss_kib == 0) return fail("the memory of a process could not be read");
    measurement.pss_mib += pss_kib.to_number<double>() / 1024;
    if (process.at("type") == "renderer") ++measurement.renderers;
  }
  return {};
}

// A tab that was lost before the measurement would pass for a saving.
Status check_that_tabs_are_ready(ShellClient& browser) {
  const Result<json::object> listing = browser.ask("tabs");
  if (!listing) return listing.error();
  for (const json::value& tab : listing->at("tabs").as_array()) {
    const std::string state = text_of(tab.as_object(), "state");
    if (state != "ready") return fail("the tab of {} is {}", text_of(tab.as_object(), "url"), state);
  }
  return {};
}

}  // namespace

Result<Measurement> measure(const std::vector<std::string>& browser_options,
                            const std::vector<std::string>& urls) {
  Result<ShellClient> browser = ShellClient::start({.arguments = browser_options});
  if (!browser) return browser.error();
  // Its first answer shows that it has started, which would otherwise count as part of the first load.
  if (const auto started = browser->ask("tabs"); !started) return started.error();

  Measurement measurement;
  Status status = open_tabs(*browser, urls, measurement);
  if (status) status = measure_processes(*browser, measurement);
  if (status) status = check_that_tabs_are_ready(*browser);
  if (!status) return status.error();

  // The next run must not start while these processes still share its memory and cores.
  if (const Result<ExitStatus> ended = browser->finish(); !ended) return ended.error();
  for (const json::object& event : browser->events()) {
    if (text_of(event, "event") == "problem") measurement.page_errors.push_back(text_of(event, "text"));
  }
  return measurement;
}

}  // namespace bulkhead::experiments
