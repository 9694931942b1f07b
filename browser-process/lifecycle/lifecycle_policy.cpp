#include "browser-process/lifecycle/lifecycle_policy.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/memory_sizes.h"

namespace bulkhead {
namespace {

// Shares of the budget. A page grows between two measurements, so every step comes before the budget is used
// up.
constexpr double kRelaxBelow = 0.7;
constexpr double kSaveAbove = 0.85;
constexpr double kDiscardAbove = 0.95;

// A tab that has been hidden twice as long goes as readily as one that frees twice as much.
double worth_of_discarding(const TabFacts& tab) {
  return static_cast<double>(tab.frees_kib) * to_milliseconds(tab.hidden_for);
}

std::string describe(const TabFacts& tab) {
  return fmt::format("hidden for {:.0f} s{}", to_milliseconds(tab.hidden_for) / 1000,
                     tab.may_hold_unsaved_work ? ", and may hold unsaved work" : "");
}

std::vector<TabId> unprotected_tabs(const MemoryFacts& facts, bool (*is_wanted)(const TabFacts&)) {
  std::vector<TabId> found;
  for (const TabFacts& tab : facts.tabs) {
    if (!tab.is_protected && is_wanted(tab)) found.push_back(tab.id);
  }
  return found;
}

}  // namespace

std::vector<DiscardCandidate> discard_order(std::span<const TabFacts> tabs) {
  std::vector<TabFacts> hidden(tabs.begin(), tabs.end());
  std::erase_if(hidden, [](const TabFacts& tab) { return tab.is_protected; });
  std::ranges::sort(hidden, {}, [](const TabFacts& tab) {
    return std::tuple(tab.may_hold_unsaved_work, -worth_of_discarding(tab), -tab.hidden_for, tab.id);
  });
  std::vector<DiscardCandidate> order;
  order.reserve(hidden.size());
  for (const TabFacts& tab : hidden) {
    order.push_back({tab.id, tab.frees_kib, describe(tab)});
  }
  return order;
}

LifecycleStep choose_step(const MemoryFacts& facts) {
  using enum LifecycleStep::Kind;
  const auto share_of_budget = [&](std::uint64_t kib) {
    return static_cast<double>(kib) / static_cast<double>(facts.budget_kib);
  };
  const double pressure = share_of_budget(facts.used_kib + facts.expected_kib);
  if (pressure < kRelaxBelow && facts.is_economizing) return {relax};
  if (pressure <= kSaveAbove) return {};

  const std::string reason =
      fmt::format("to hold the memory budget ({} of {} in use)", format_mebibytes(facts.used_kib),
                  format_mebibytes(facts.budget_kib));
  if (!facts.is_economizing) return {economize, {}, reason};
  if (auto tabs = unprotected_tabs(facts, [](const TabFacts& tab) { return !tab.has_shed; }); !tabs.empty())
    return {shed, std::move(tabs), reason};
  // Freezing frees nothing, so it is only for the tabs that would go on to take more.
  if (auto tabs = unprotected_tabs(facts, [](const TabFacts& tab) { return tab.is_growing; }); !tabs.empty())
    return {freeze, std::move(tabs), reason + ", as it grows while hidden"};

  const bool is_over_budget = facts.used_kib > facts.budget_kib;
  if (pressure <= kDiscardAbove || (facts.awaits_shedding && !is_over_budget)) return {};
  const std::vector<DiscardCandidate> order = discard_order(facts.tabs);
  if (order.empty()) return {is_over_budget ? give_up : none, {}, reason};
  // Unsaved work is never lost to a forecast.
  const TabFacts& first = *std::ranges::find(facts.tabs, order.front().tab, &TabFacts::id);
  if (first.may_hold_unsaved_work && !is_over_budget) return {};
  return {discard, {first.id}, fmt::format("{}, {}", reason, order.front().reason)};
}

}  // namespace bulkhead
