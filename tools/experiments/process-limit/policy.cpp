#include "tools/experiments/process-limit/policy.h"

#include <fmt/format.h>

#include <map>

#include "common/json/json_reader.h"

namespace bulkhead::experiments {
namespace {

const std::map<std::string, std::vector<std::string>>& chromium_switches_by_model() {
  static const std::map<std::string, std::vector<std::string>> switches{
      {"site-instance", {"--site-per-process"}},
      {"site", {"--site-per-process", "--process-per-site"}},
      {"origin", {"--site-per-process", "--enable-features=StrictOriginIsolation"}},
      {"tab", {"--disable-site-isolation-trials"}}};
  return switches;
}

}  // namespace

bool is_chromium(const Cell& cell) {
  return text_of(cell, "browser") == "chromium";
}

std::string describe_policy(const Cell& cell) {
  std::string name = "model " + text_of(cell, "model");
  if (text_of(cell, "over_limit") == "discard") name += ", discarding";
  if (const int cap = integer_of(cell, "processes_per_site"); cap > 0)
    name += fmt::format(", {} per site", cap);
  if (const double budget = number_of(cell, "budget_mib"); budget > 0)
    name += fmt::format(", budget {:g} MiB", budget);
  return name;
}

bool chromium_can_run(const Cell& cell) {
  return chromium_switches_by_model().contains(text_of(cell, "model")) &&
         text_of(cell, "over_limit") == "share" && integer_of(cell, "processes_per_site") == 0 &&
         number_of(cell, "budget_mib") == 0;
}

std::vector<std::string> switches_for(const Cell& cell) {
  std::vector<std::string> switches;
  if (!is_chromium(cell)) {
    switches.push_back("--process-model=" + text_of(cell, "model"));
  } else if (chromium_can_run(cell)) {
    switches = chromium_switches_by_model().at(text_of(cell, "model"));
  }
  switches.push_back(fmt::format("--renderer-process-limit={}", integer_of(cell, "limit")));
  if (text_of(cell, "over_limit") == "discard") switches.emplace_back("--over-limit=discard");
  if (const int cap = integer_of(cell, "processes_per_site"); cap > 0)
    switches.push_back(fmt::format("--processes-per-site={}", cap));
  if (const double budget = number_of(cell, "budget_mib"); budget > 0)
    switches.push_back(fmt::format("--memory-budget={}M", budget));
  return switches;
}

std::vector<std::string> shared_options_for(const Cell& cell, const Sweep& sweep) {
  std::vector<std::string> options = sweep.browser_options;
  // Both browsers have to reach the same servers.
  if (is_chromium(cell)) {
    std::erase_if(options,
                  [](const std::string& option) { return !option.starts_with("--host-resolver-rules="); });
  }
  return options;
}

}  // namespace bulkhead::experiments
