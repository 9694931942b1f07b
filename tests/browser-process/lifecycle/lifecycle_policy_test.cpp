#include "browser-process/lifecycle/lifecycle_policy.h"

#include <algorithm>
#include <random>

#include "tests/support/runner/catch.h"

namespace bulkhead {
namespace {

using namespace std::chrono_literals;
using enum LifecycleStep::Kind;

TabFacts hidden_tab(std::uint64_t id, std::uint64_t frees_kib, Duration hidden_for) {
  return {.id = TabId{id}, .hidden_for = hidden_for, .frees_kib = frees_kib, .has_shed = true};
}

std::vector<std::uint64_t> order_of(const std::vector<TabFacts>& tabs) {
  std::vector<std::uint64_t> ids;
  for (const DiscardCandidate& candidate : discard_order(tabs)) {
    ids.push_back(candidate.tab.value);
  }
  return ids;
}

MemoryFacts random_facts(std::mt19937& random) {
  MemoryFacts facts{.budget_kib = 1000, .used_kib = random() % 300, .expected_kib = random() % 100};
  for (std::uint64_t id = 1, count = random() % 12; id <= count; ++id) {
    facts.tabs.push_back({TabId{id}, random() % 4 == 0, random() % 4 == 0,
                          std::chrono::seconds(random() % 100), random() % 300, random() % 2 == 0,
                          random() % 5 == 0});
    facts.used_kib += facts.tabs.back().frees_kib;
  }
  return facts;
}

// As if shedding freed nothing.
void take(const LifecycleStep& step, MemoryFacts& facts) {
  facts.is_economizing = step.kind != relax;
  for (const TabId id : step.tabs) {
    const auto tab = std::ranges::find(facts.tabs, id, &TabFacts::id);
    REQUIRE_FALSE(tab->is_protected);
    if (step.kind == shed) tab->has_shed = true;
    if (step.kind == freeze) tab->is_growing = false;
    if (step.kind != discard) continue;
    if (tab->may_hold_unsaved_work) {
      REQUIRE(facts.used_kib > facts.budget_kib);
      REQUIRE(std::ranges::all_of(facts.tabs, [](const TabFacts& other) {
        return other.is_protected || other.may_hold_unsaved_work;
      }));
    }
    facts.used_kib -= tab->frees_kib;
    facts.tabs.erase(tab);
  }
}

}  // namespace

TEST_CASE("tabs go by what they free and how long they have been hidden, and unsaved work goes last") {
  CHECK(order_of({hidden_tab(1, 10, 5s), hidden_tab(2, 10, 9s)}) == std::vector<std::uint64_t>{2, 1});
  CHECK(order_of({hidden_tab(1, 100, 5s), hidden_tab(2, 10, 9s)}) == std::vector<std::uint64_t>{1, 2});
  CHECK(order_of({hidden_tab(1, 0, 5s), hidden_tab(2, 0, 9s)}) == std::vector<std::uint64_t>{2, 1});

  std::vector tabs{hidden_tab(1, 900, 90s), hidden_tab(2, 900, 90s), hidden_tab(3, 1, 1s)};
  tabs[0].may_hold_unsaved_work = true;
  tabs[1].is_protected = true;
  CHECK(order_of(tabs) == std::vector<std::uint64_t>{3, 1});
}

TEST_CASE("the mildest step that is left comes first") {
  struct Row {
    std::uint64_t used_kib;
    std::uint64_t expected_kib;
    bool is_economizing;
    bool has_shed;
    bool is_growing;
    bool awaits_shedding;
    LifecycleStep::Kind step;
  };
  const Row row = GENERATE(values<Row>({{800, 0, false, false, true, false, none},
                                        {600, 0, true, true, false, false, relax},
                                        {800, 0, true, true, false, false, none},
                                        {900, 0, false, false, false, false, economize},
                                        {800, 100, false, false, false, false, economize},
                                        {900, 0, true, false, true, false, shed},
                                        {900, 0, true, true, true, false, freeze},
                                        {900, 0, true, true, false, false, none},
                                        {900, 80, true, true, false, false, discard},
                                        {980, 0, true, true, false, true, none},
                                        {1100, 0, true, true, false, true, discard}}));
  TabFacts tab = hidden_tab(1, 100, 1s);
  tab.has_shed = row.has_shed;
  tab.is_growing = row.is_growing;
  CAPTURE(row.used_kib, row.expected_kib);
  CHECK(choose_step({1000, row.used_kib, row.expected_kib, row.is_economizing, row.awaits_shedding, {tab}})
            .kind == row.step);
}

TEST_CASE("the steps always end, within the budget unless only protected tabs are left") {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    MemoryFacts facts = random_facts(random);
    LifecycleStep step = choose_step(facts);
    for (int steps = 0; step.kind != none && step.kind != give_up; step = choose_step(facts)) {
      REQUIRE(++steps < 20);
      take(step, facts);
    }
    REQUIRE((step.kind == give_up) == (facts.used_kib > facts.budget_kib));
    if (step.kind == give_up) REQUIRE(std::ranges::all_of(facts.tabs, &TabFacts::is_protected));
  }
}

}  // namespace bulkhead
