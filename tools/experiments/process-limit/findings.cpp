#include "tools/experiments/process-limit/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "common/json/json_reader.h"
#include "common/text.h"

namespace bulkhead::experiments {
namespace {

// Cells that differ only in their limit, from the tightest.
using Series = std::vector<CellSummary>;

int limit_of(const CellSummary& summary) {
  return integer_of(summary.cell, "limit");
}

// All of a cell but its limit.
std::string policy_name(const Cell& cell) {
  std::string name = text_of(cell, "browser") == "chromium" ? "Chromium, " : "";
  name += "model " + text_of(cell, "model");
  if (text_of(cell, "over_limit") == "discard") name += ", discarding";
  if (const int cap = integer_of(cell, "processes_per_site"); cap > 0)
    name += fmt::format(", {} per site", cap);
  name.front() = to_ascii_upper(name.front());
  return name;
}

std::vector<Series> group_by_policy(const std::vector<CellSummary>& cells) {
  std::vector<Series> all;
  for (const CellSummary& summary : cells) {
    const auto is_its_own = [&](const Series& series) {
      return policy_name(series[0].cell) == policy_name(summary.cell);
    };
    const auto series = std::ranges::find_if(all, is_its_own);
    (series != all.end() ? *series : all.emplace_back()).push_back(summary);
  }
  for (Series& series : all) {
    std::ranges::sort(series, {}, limit_of);
  }
  return all;
}

// What sharing and discarding cost, the gravest first. Less is more isolated.
auto harm_in(const CellSummary& summary) {
  return std::tuple(summary.most("sites_sharing"), summary.most("tabs_lost"), summary.most("tabs_discarded"));
}

std::string describe_memory(const CellSummary& summary) {
  const double renderers = summary.median("renderers");
  return fmt::format("{:.1f} MiB in {:g} renderer{} at a limit of {}", summary.median("pss_mib"), renderers,
                     renderers == 1 ? "" : "s", limit_of(summary));
}

std::string describe_cost(const CellSummary& tight, const CellSummary& loose) {
  std::vector<std::string> costs;
  if (tight.median("tabs_lost") > loose.median("tabs_lost")) {
    costs.push_back(fmt::format("one crash took {:g} tabs, against {:g}", tight.median("tabs_lost"),
                                loose.median("tabs_lost")));
    costs.push_back(fmt::format("one busy tab held up the others by {:.0f} ms on average, against {:.0f}",
                                tight.median("busy_delay_ms"), loose.median("busy_delay_ms")));
  }
  if (const double sharing = tight.median("sites_sharing"); sharing > loose.median("sites_sharing")) {
    costs.push_back(fmt::format("{:g} sites shared a process with another", sharing));
  }
  if (const double discarded = tight.median("tabs_discarded"); discarded > 0) {
    costs.push_back(fmt::format("{:g} of the tabs had to be discarded", discarded));
  }
  return costs.empty() ? "" : fmt::format(" The cost at {}: {}.", limit_of(tight), fmt::join(costs, "; "));
}

// Where the series goes flat, at either end.
std::string describe_useful_range(const Series& series) {
  std::string text;
  const auto saves_less = [&](const CellSummary& each) {
    return each.median("renderers") > series.front().median("renderers");
  };
  const CellSummary& floor = *std::prev(std::ranges::find_if(series, saves_less));
  if (&floor != &series.front())
    text += fmt::format(" Below a limit of {}, no more is saved.", limit_of(floor));
  if (!series.back().find("tabs_lost")) return text;

  const CellSummary& knee = *std::ranges::min_element(series, {}, harm_in);
  if (&knee == &series.back()) return text + " The highest limit tried was also the safest.";
  return text + fmt::format(
                    " Beyond a limit of {}, more memory buys nothing: no fewer tabs are lost, discarded or "
                    "mixed with other sites.",
                    limit_of(knee));
}

std::string describe_series(const Series& series) {
  const CellSummary& tight = series.front();
  const CellSummary& loose = series.back();
  const std::string opening = fmt::format("{}: {}", policy_name(loose.cell), describe_memory(loose));
  if (series.size() == 1) return opening + ".";
  const double renderers_saved = loose.median("renderers") - tight.median("renderers");
  if (renderers_saved <= 0) return opening + ". No lower limit saved a renderer.";
  const double saved_mib = loose.median("pss_mib") - tight.median("pss_mib");
  const bool is_clear = loose.repeats.at("pss_mib").least > tight.repeats.at("pss_mib").most;
  const std::string saving =
      is_clear ? fmt::format("That saves {:.0f}%, or {:.1f} MiB a renderer.",
                             100 * saved_mib / loose.median("pss_mib"), saved_mib / renderers_saved)
               : "That is no saving beyond the spread of the repeats.";
  return fmt::format("{}, and {}. {}{}{}", opening, describe_memory(tight), saving,
                     describe_cost(tight, loose), describe_useful_range(series));
}

std::string describe_choice(const CellSummary& choice) {
  const double discarded = choice.most("tabs_discarded");
  return fmt::format(
      "{}, limit {} (peak {:.1f} MiB; tabs lost in a crash: {:g}; sites sharing: {:g}; tabs discarded: {:g})",
      policy_name(choice.cell), limit_of(choice), choice.most("peak_pss_mib"), choice.most("tabs_lost"),
      choice.most("sites_sharing"), discarded);
}

// `cells` are of one browser. A setting fits only if every one of its runs did.
std::string describe_what_fits(std::vector<CellSummary> cells, double budget_mib) {
  const auto peak_of = [](const CellSummary& summary) { return summary.most("peak_pss_mib"); };
  std::ranges::sort(cells, {}, peak_of);
  const CellSummary smallest = cells.front();
  std::erase_if(cells, [&](const CellSummary& summary) { return peak_of(summary) > budget_mib; });
  if (cells.empty())
    return fmt::format("Nothing fits in {:g} MiB. The smallest was: {}.", budget_mib,
                       describe_choice(smallest));

  const CellSummary best = *std::ranges::min_element(cells, {}, harm_in);
  std::string text =
      fmt::format("The most isolated setting within {:g} MiB is: {}.", budget_mib, describe_choice(best));
  std::erase_if(cells, [](const CellSummary& summary) { return summary.most("tabs_discarded") > 0; });
  if (best.most("tabs_discarded") > 0 && !cells.empty()) {
    text += fmt::format(" Without discarding, it is: {}.",
                        describe_choice(*std::ranges::min_element(cells, {}, harm_in)));
  }
  return text;
}

// Where the browser does not tell why tabs share, the counts do.
bool limit_made_tabs_share(const CellSummary& summary, const Workload& workload) {
  if (summary.find("shared_at_limit")) return summary.most("shared_at_limit") > 0;
  if (text_of(summary.cell, "model") == "site") return false;
  return summary.find("tabs_lost") ? summary.most("tabs_lost") > 1
                                   : summary.most("renderers") < workload.tabs;
}

}  // namespace

std::string effect_of_limit(const CellSummary& summary, const Workload& workload) {
  const double renderers = summary.most("renderers");
  const bool is_over = renderers > limit_of(summary);
  if (summary.most("tabs_discarded") > 0)
    return is_over ? "exceeded by the visible tab's frames" : "held by discarding";

  if (limit_made_tabs_share(summary, workload)) return is_over ? "exceeded, as sites never share" : "held";
  return is_over ? "never bound, as sites never share" : "never bound";
}

std::vector<std::string> process_limit_findings(const std::vector<CellSummary>& all_cells,
                                                const Workload& workload) {
  std::vector<CellSummary> cells = all_cells;
  std::erase_if(cells, [](const CellSummary& summary) { return !summary.find("pss_mib"); });
  std::vector<std::string> sentences;
  for (const char* browser : {"bulkhead", "chromium"}) {
    std::vector<CellSummary> own;
    std::ranges::copy_if(cells, std::back_inserter(own), [&](const CellSummary& summary) {
      return text_of(summary.cell, "browser") == browser && summary.find("peak_pss_mib");
    });
    if (workload.memory_budget_mib > 0 && !own.empty())
      sentences.push_back(describe_what_fits(own, workload.memory_budget_mib));
  }
  for (const Series& series : group_by_policy(cells)) {
    sentences.push_back(describe_series(series));
    std::vector<int> unbound;
    for (const CellSummary& summary : series) {
      if (effect_of_limit(summary, workload).starts_with("never")) unbound.push_back(limit_of(summary));
    }
    if (!unbound.empty())
      sentences.back() += fmt::format(" The limit never bound at {}.", fmt::join(unbound, ", "));
  }
  return sentences;
}

}  // namespace bulkhead::experiments
