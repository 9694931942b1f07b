#include "tools/experiments/process-limit/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "common/json/json_reader.h"
#include "common/text.h"
#include "tools/experiments/process-limit/policy.h"
#include "tools/experiments/runner/statistics.h"

namespace bulkhead::experiments {
namespace {

// Cells that differ only in their limit, from the tightest.
using Series = std::vector<CellSummary>;

int limit_of(const CellSummary& summary) {
  return integer_of(summary.cell, "limit");
}

// All of a cell but its limit.
std::string policy_name(const Cell& cell) {
  std::string name = (is_chromium(cell) ? "Chromium, " : "") + describe_policy(cell);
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
  return fmt::format("{:.1f} MiB in {} at a limit of {}", summary.median("pss_mib"),
                     counted(summary.median("renderers"), "renderer"), limit_of(summary));
}

std::string describe_cost(const CellSummary& tight, const CellSummary& loose) {
  std::vector<std::string> costs;
  if (tight.median("tabs_lost") > loose.median("tabs_lost")) {
    costs.push_back(fmt::format("one crash took {:g} tabs, against {:g}", tight.median("tabs_lost"),
                                loose.median("tabs_lost")));
  }
  if (is_clearly_less(loose.runs("busy_delay_ms"), tight.runs("busy_delay_ms"))) {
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

std::string describe_saving(const CellSummary& tight, const CellSummary& loose, double renderers_saved) {
  const std::span<const double> with = tight.runs("pss_mib");
  const std::span<const double> without = loose.runs("pss_mib");
  const std::optional<Interval> saved = difference_of(without, with);
  if (!saved) return "One run of each cannot show whether that is a saving.";
  if (is_clearly_less(without, with)) return "The lower limit takes more memory.";
  if (!is_clearly_less(with, without)) return "That is a tie: the runs show no saving.";
  return fmt::format(
      "That saves {:.0f}%, or {:.1f} MiB a renderer: {:.1f} to {:.1f} MiB in all, with 95% confidence.",
      100 * saved->mean / interval_of(without)->mean, saved->mean / renderers_saved, saved->low, saved->high);
}

std::string describe_series(const Series& series) {
  const CellSummary& tight = series.front();
  const CellSummary& loose = series.back();
  const std::string opening = fmt::format("{}: {}", policy_name(loose.cell), describe_memory(loose));
  if (series.size() == 1) return opening + ".";
  const double renderers_saved = loose.median("renderers") - tight.median("renderers");
  if (renderers_saved <= 0) return opening + ". No lower limit saved a renderer.";
  return fmt::format("{}, and {}. {}{}{}", opening, describe_memory(tight),
                     describe_saving(tight, loose, renderers_saved), describe_cost(tight, loose),
                     describe_useful_range(series));
}

// Where the browser does not tell why tabs share, the counts do.
bool limit_made_tabs_share(const CellSummary& summary, const Workload& workload) {
  if (summary.find("shared_at_limit")) return summary.most("shared_at_limit") > 0;
  if (text_of(summary.cell, "model") == "site") return false;
  return summary.find("tabs_lost") ? summary.most("tabs_lost") > 1
                                   : summary.most("renderers") < workload.tabs;
}

constexpr std::string_view kNoEffect = "no effect";

std::string_view effect_of_limit(const CellSummary& summary, const Workload& workload) {
  const bool discards = text_of(summary.cell, "over_limit") == "discard";
  if (summary.most("renderers") > limit_of(summary)) {
    if (discards) return "exceeded by the visible tab's frames";
    return text_of(summary.cell, "model") == "tab" ? "exceeded" : "exceeded, as sites never share";
  }
  // With a budget, it may be the budget that discarded them.
  const bool was_reached = summary.most("renderers") == limit_of(summary);
  const bool has_budget = number_of(summary.cell, "budget_mib") > 0;
  if (discards && summary.most("tabs_discarded") > 0 && (was_reached || !has_budget))
    return "held by discarding";
  return limit_made_tabs_share(summary, workload) ? "held" : kNoEffect;
}

}  // namespace

std::string effect_of_bounds(const CellSummary& summary, const Workload& workload) {
  const std::string_view effect = effect_of_limit(summary, workload);
  const double budget_mib = number_of(summary.cell, "budget_mib");
  if (budget_mib == 0) return std::string(effect);
  const double excess_mib = summary.most("peak_pss_mib") - budget_mib;
  const std::string budget =
      excess_mib > 0 ? fmt::format("over its budget by {:.1f} MiB", excess_mib) : "within its budget";
  return effect == kNoEffect ? budget : fmt::format("{}; limit {}", budget, effect);
}

std::vector<std::string> process_limit_findings(const std::vector<CellSummary>& all_cells,
                                                const Workload& workload) {
  std::vector<CellSummary> cells = all_cells;
  std::erase_if(cells, [](const CellSummary& summary) { return !summary.find("pss_mib"); });
  std::vector<std::string> sentences;
  for (const Series& series : group_by_policy(cells)) {
    sentences.push_back(describe_series(series));
    std::vector<int> idle_limits;
    for (const CellSummary& summary : series) {
      if (effect_of_limit(summary, workload) == kNoEffect) idle_limits.push_back(limit_of(summary));
    }
    if (!idle_limits.empty())
      sentences.back() += fmt::format(" The limit had no effect at {}.", fmt::join(idle_limits, ", "));
  }
  return sentences;
}

}  // namespace bulkhead::experiments
