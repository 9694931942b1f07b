#include "tools/experiments/process-limit/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "common/json/json_reader.h"
#include "tools/experiments/process-limit/policy.h"
#include "tools/experiments/runner/formats.h"
#include "tools/experiments/runner/statistics.h"

namespace bulkhead::experiments {
namespace {

using Candidates = std::vector<CellSummary>;

constexpr std::string_view kPeak = "peak_pss_mib";

// What sharing and discarding cost, the gravest first.
constexpr std::array kHarms{"sites_sharing", "tabs_lost", "tabs_discarded"};

std::string name_of(const CellSummary& summary) {
  return fmt::format("{}, limit {}", describe_policy(summary.cell), integer_of(summary.cell, "limit"));
}

// Less is simpler: fewer departures from the defaults, and then looser bounds.
auto complexity_of(const CellSummary& summary) {
  const Cell& cell = summary.cell;
  const bool discards = text_of(cell, "over_limit") == "discard";
  const int cap = integer_of(cell, "processes_per_site");
  const double budget = number_of(cell, "budget_mib");
  const std::array departures{text_of(cell, "model") != "site-instance", discards, cap > 0, budget > 0};
  return std::tuple(std::ranges::count(departures, true), discards, -integer_of(cell, "limit"), -cap,
                    -budget);
}

Candidates most_isolated(Candidates cells) {
  for (const char* harm : kHarms) {
    const auto worst_of = [harm](const CellSummary& summary) { return summary.most(harm); };
    const double bar = worst_of(*std::ranges::min_element(cells, {}, worst_of));
    // A count can vary between runs too, so a setting loses only if every run of it was worse.
    std::erase_if(cells, [&](const CellSummary& summary) { return summary.least(harm) > bar; });
  }
  return cells;
}

std::string describe_what_it_gives_up(const CellSummary& choice) {
  std::vector<std::string> costs;
  if (const double sharing = choice.most("sites_sharing"); sharing > 0)
    costs.push_back(fmt::format("{:g} sites share a process with another", sharing));
  if (const double lost = choice.most("tabs_lost"); lost > 1)
    costs.push_back(fmt::format("one crash takes up to {:g} tabs", lost));
  if (const double discarded = choice.most("tabs_discarded"); discarded > 0)
    costs.push_back(fmt::format("{} must load again after being discarded", counted(discarded, "tab")));
  if (number_of(choice.cell, "budget_mib") > 0) costs.emplace_back("hidden tabs may be frozen");
  if (costs.empty())
    return "It gives up nothing: no sites share a process, a crash takes one tab, and no tab is discarded.";
  return fmt::format("What it gives up: {}.", fmt::join(costs, "; "));
}

// `ties` are the equals of the choice, which comes first.
std::string describe_ties(const Candidates& ties) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::string> names;
  for (std::size_t index = 1; index < ties.size() && names.size() < kMostNamed; ++index) {
    names.push_back(name_of(ties[index]));
  }
  if (const std::size_t more = ties.size() - 1 - names.size(); more > 0)
    names.push_back(fmt::format("{} more", more));
  return fmt::format("It ties with {}. The runs do not tell them apart, so the simplest is named.",
                     fmt::join(names, "; and "));
}

std::string command_line_for(const Cell& cell, const Sweep& sweep) {
  std::vector<std::string> words = switches_for(cell);
  words.insert(words.begin(), text_of(cell, "browser"));
  std::ranges::copy(shared_options_for(cell, sweep), std::back_inserter(words));
  std::ranges::transform(words, words.begin(), quote_for_shell);
  return fmt::to_string(fmt::join(words, " "));
}

// It chooses among the cells of one browser, of which there is at least one.
class Chooser {
 public:
  Chooser(const Sweep& sweep, Candidates cells)
      : sweep_(sweep),
        cells_(std::move(cells)),
        budget_mib_(number_of(sweep.workload, "memory_budget_mib")) {}

  Verdict verdict() const {
    Candidates fitting = cells_;
    std::erase_if(fitting, [this](const CellSummary& summary) {
      return budget_mib_ > 0 && worst_peak_of(summary) > budget_mib_;
    });
    Verdict verdict = fitting.empty() ? nothing_fits() : recommend(fitting);
    verdict.browser = is_chromium(cells_.front().cell) ? "Chromium" : "Bulkhead";
    const auto ran_once = [](const CellSummary& summary) { return summary.runs(kPeak).size() < 2; };
    if (std::ranges::any_of(cells_, ran_once)) {
      verdict.details.emplace_back(
          "One run of a setting cannot show a difference in memory: use --repeat=3 or more.");
    }
    return verdict;
  }

 private:
  // Settings that did the same thing are repeats of each other, and a lucky one must not fit where the others
  // do not.
  double worst_peak_of(const CellSummary& summary) const {
    double worst = 0;
    for (const CellSummary& other : cells_) {
      const auto agrees = [&](const char* count) { return summary.most(count) == other.most(count); };
      if (agrees("renderers") && std::ranges::all_of(kHarms, agrees) &&
          !is_clearly_less(summary.runs(kPeak), other.runs(kPeak), cells_.size() - 1)) {
        worst = std::max(worst, other.most(kPeak));
      }
    }
    return worst;
  }

  // Those that no other clearly beats, from the simplest.
  static Candidates smallest(const Candidates& cells) {
    Candidates ties = lowest_in(kPeak, cells);
    std::ranges::stable_sort(ties, {}, complexity_of);
    return ties;
  }

  std::string describe_peak(const CellSummary& choice) const {
    const double worst = worst_peak_of(choice);
    std::string text = fmt::format(
        "{} {:.1f} MiB at worst",
        worst > choice.most(kPeak) ? "It, and the settings that behaved the same, peaked at" : "It peaked at",
        worst);
    if (budget_mib_ >= worst) {
      text += fmt::format(", which leaves {:.1f} MiB ({:.0f}%) to spare", budget_mib_ - worst,
                          100 * (1 - worst / budget_mib_));
    }
    const std::optional<Interval> interval = interval_of(choice.runs(kPeak));
    if (!interval) return text + ".";
    text += fmt::format(". Its mean peak is between {:.1f} and {:.1f} MiB, with 95% confidence.",
                        std::max(0.0, interval->low), interval->high);
    const bool is_close = budget_mib_ >= worst && interval->high > budget_mib_;
    return is_close ? text + " That reaches past the budget, so confirm it with more repeats." : text;
  }

  Verdict nothing_fits() const {
    const Candidates ties = smallest(cells_);
    const CellSummary& nearest = *std::ranges::min_element(
        ties, {}, [this](const CellSummary& summary) { return worst_peak_of(summary); });
    return {.headline = fmt::format("Nothing fits in {:g} MiB.", budget_mib_),
            .details = {fmt::format("The nearest was {}.", name_of(nearest)), describe_peak(nearest)}};
  }

  Verdict recommend(Candidates fitting) const {
    const Candidates ties = smallest(most_isolated(fitting));
    const CellSummary& choice = ties.front();
    const std::string within = budget_mib_ > 0 ? fmt::format(" within {:g} MiB", budget_mib_) : "";
    Verdict verdict{.headline = fmt::format("The most isolated setting{} is {}.", within, name_of(choice)),
                    .details = {describe_peak(choice), describe_what_it_gives_up(choice)},
                    .cell = choice.cell,
                    .command_line = command_line_for(choice.cell, sweep_)};
    if (ties.size() > 1) verdict.details.push_back(describe_ties(ties));
    std::erase_if(fitting, [](const CellSummary& summary) { return summary.most("tabs_discarded") > 0; });
    if (choice.most("tabs_discarded") > 0 && !fitting.empty()) {
      verdict.details.push_back(
          fmt::format("Without discarding, it is {}.", name_of(smallest(most_isolated(fitting)).front())));
    }
    if (budget_mib_ == 0) verdict.details.emplace_back("To find what fits your memory, add --memory-budget.");
    return verdict;
  }

  const Sweep& sweep_;
  const Candidates cells_;
  const double budget_mib_;
};

}  // namespace

std::vector<Verdict> process_limit_verdicts(const Sweep& sweep, const std::vector<CellSummary>& cells) {
  std::vector<Verdict> verdicts;
  for (const bool wants_chromium : {false, true}) {
    Candidates own;
    std::ranges::copy_if(cells, std::back_inserter(own), [&](const CellSummary& summary) {
      return is_chromium(summary.cell) == wants_chromium && summary.find(kPeak);
    });
    if (!own.empty()) verdicts.push_back(Chooser(sweep, std::move(own)).verdict());
  }
  return verdicts;
}

}  // namespace bulkhead::experiments
