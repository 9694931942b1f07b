// What process-limit concludes from made-up runs.
#include <boost/json/value.hpp>

#include <random>

#include "tests/support/runner/catch.h"
#include "tools/experiments/process-limit/process_limit.h"
#include "tools/experiments/runner/conclusions.h"
#include "tools/experiments/runner/statistics.h"

namespace bulkhead::test {
namespace {

using Values = std::vector<double>;

struct MadeUpCell {
  const char* browser = "bulkhead";
  const char* model = "site-instance";
  const char* over_limit = "share";
  int limit = 8;
  Values mib;  // For each run.
  double renderers = 4;
  double lost = 1;
  double discarded = 0;
  double sharing = 0;
};

experiments::Results made_up_results(const std::vector<MadeUpCell>& cells, double budget_mib) {
  experiments::Results results{.sources = {{.versions = {{"method", 3}}}}};
  results.sweep.workload = {{"tabs", 4}, {"memory_budget_mib", budget_mib}};
  results.sweep.repeat = static_cast<int>(cells.front().mib.size());
  for (const MadeUpCell& made : cells) {
    const experiments::Cell cell{{"browser", made.browser},
                                 {"model", made.model},
                                 {"over_limit", made.over_limit},
                                 {"limit", made.limit}};
    results.sweep.cells.push_back(cell);
    int repeat = 0;
    for (const double mib : made.mib) {
      experiments::Measurement measured;
      measured.figures = {{"renderers", {made.renderers}},
                          {"pss_mib", {mib}},
                          {"peak_pss_mib", {mib}},
                          {"tabs_lost", {made.lost}},
                          {"tabs_discarded", {made.discarded}},
                          {"sites_sharing", {made.sharing}}};
      results.runs.push_back({.cell = cell, .repeat = ++repeat, .outcome = measured});
    }
  }
  return results;
}

experiments::Conclusions conclusions_from(const std::vector<MadeUpCell>& cells, double budget_mib) {
  return experiments::conclude(experiments::process_limit_experiment(), made_up_results(cells, budget_mib));
}

std::string first_paragraph(const std::vector<MadeUpCell>& cells, double budget_mib) {
  return conclusions_from(cells, budget_mib).paragraphs().at(0);
}

}  // namespace

TEST_CASE("confidence intervals agree with the tables of Student's t") {
  const auto mean = experiments::interval_of(Values{9, 10, 11});
  CHECK(mean->mean == Approx(10));
  CHECK(mean->high == Approx(10 + 4.3027 * 0.57735).margin(0.001));  // Two degrees of freedom.
  const auto difference = experiments::difference_of(Values{19, 20, 21}, Values{9, 10, 11});
  CHECK(difference->low == Approx(10 - 2.7764 * 0.81650).margin(0.001));  // Four.
  CHECK(experiments::interval_of(Values{5, 5})->low == 5);
  CHECK_FALSE(experiments::interval_of(Values{5}));
}

TEST_CASE("a difference needs two runs of each, and has to exceed both the noise and one percent") {
  CHECK(experiments::is_clearly_less(Values{90, 91, 92}, Values{100, 101, 102}));
  CHECK_FALSE(experiments::is_clearly_less(Values{1}, Values{1000, 1001}));
  CHECK_FALSE(experiments::is_clearly_less(Values{80, 90, 99}, Values{100, 101, 120}));
  CHECK_FALSE(experiments::is_clearly_less(Values{1000, 1000}, Values{1001, 1001}));
}

TEST_CASE("settings that behaved the same tie, and the simplest is named") {
  const auto [discarding, tab, plain] = GENERATE(
      table<Values, Values, Values>({{Values{446}, Values{460}, Values{497}},
                                     {Values{446, 470, 452}, Values{460, 449, 490}, Values{497, 455, 468}},
                                     {Values{450, 450}, Values{450, 450}, Values{450, 450}}}));
  const experiments::Conclusions conclusions = conclusions_from(
      {{.over_limit = "discard", .mib = discarding}, {.model = "tab", .mib = tab}, {.mib = plain}}, 512);
  CHECK_THAT(
      conclusions.paragraphs().at(0),
      Catch::StartsWith(
          "Bulkhead: The most isolated setting within 512 MiB is model site-instance, limit 8.") &&
          Catch::Contains("It ties with model tab, limit 8; and model site-instance, discarding, limit 8."));
  CHECK(conclusions.verdicts.at(0).command_line ==
        "bulkhead --process-model=site-instance --renderer-process-limit=8");
}

TEST_CASE("noise alone seldom takes the verdict from the simplest of five equal settings") {
  std::mt19937 random(1);
  std::normal_distribution<double> noise(460, 25);
  int upsets = 0;
  for (int sweep = 0; sweep < 200; ++sweep) {
    std::vector<MadeUpCell> cells(5);
    int limit = 4;
    for (MadeUpCell& cell : cells) {
      cell.limit = ++limit;
      cell.mib = {noise(random), noise(random), noise(random)};
    }
    if (!conclusions_from(cells, 1000).verdicts.at(0).headline.ends_with("limit 9.")) ++upsets;
  }
  CHECK(upsets <= 10);  // The 5% that the confidence level allows. The lowest mean would give about 160.
}

TEST_CASE("a lucky run does not fit where a setting that behaved the same did not") {
  CHECK_THAT(
      first_paragraph({{.over_limit = "discard", .mib = {446}}, {.mib = {497}}}, 480),
      Catch::StartsWith("Bulkhead: Nothing fits in 480 MiB.") && Catch::Contains("497.0 MiB at worst"));
}

TEST_CASE("of settings that are as isolated, one that is clearly smaller wins") {
  CHECK_THAT(first_paragraph({{.mib = {400, 402, 401}}, {.model = "site", .mib = {300, 302, 301}}}, 512),
             Catch::Contains("is model site, limit 8.") && Catch::Contains("leaves 210.0 MiB (41%)") &&
                 !Catch::Contains("ties"));
}

TEST_CASE("a saving is claimed only when the repeats show it") {
  const auto [tight, loose, claim] = GENERATE(table<Values, Values, std::string>(
      {{Values{96}, Values{100}, "One run of each cannot show"},
       {Values{96, 90, 99}, Values{100, 104, 101}, "That is a tie"},
       {Values{49, 50, 51}, Values{99, 100, 101}, "saves 50%, or 25.0 MiB a renderer: 47.7 to 52.3 MiB"}}));
  CHECK_THAT(conclusions_from({{.limit = 2, .mib = tight, .renderers = 2, .lost = 2}, {.mib = loose}}, 0)
                 .findings.at(0),
             Catch::Contains(claim));
}

TEST_CASE(
    "the verdict names what fits with and without discarding, and the findings where memory buys nothing") {
  const std::vector<MadeUpCell> cells{
      {.limit = 2, .mib = {40}, .renderers = 2, .lost = 4},
      {.limit = 4, .mib = {60}, .renderers = 4, .lost = 2},
      {.limit = 6, .mib = {80}, .renderers = 6, .lost = 2},
      {.model = "tab", .limit = 4, .mib = {41}, .lost = 2, .sharing = 2},
      {.over_limit = "discard", .limit = 2, .mib = {39}, .renderers = 2, .discarded = 6}};
  CHECK_THAT(first_paragraph(cells, 50),
             Catch::Contains("is model site-instance, discarding, limit 2.") &&
                 Catch::Contains("6 tabs must load again") &&
                 Catch::Contains("Without discarding, it is model site-instance, limit 2."));
  CHECK_THAT(conclusions_from(cells, 50).findings.at(0), Catch::Contains("Beyond a limit of 4,"));
}

TEST_CASE("each verdict names its browser, and gives that browser's switches") {
  const std::vector<MadeUpCell> cells{{.mib = {100}}, {.browser = "chromium", .mib = {900}}};
  CHECK_THAT(conclusions_from(cells, 512).paragraphs().at(1),
             Catch::StartsWith("Chromium: Nothing fits in 512 MiB."));
  CHECK(conclusions_from(cells, 1024).verdicts.at(1).command_line ==
        "chromium --site-per-process --renderer-process-limit=8");
}

TEST_CASE("a limit with more renderers than it allows is said to be exceeded") {
  const experiments::Results results = made_up_results({{.limit = 2, .mib = {50}, .renderers = 4}}, 0);
  const experiments::Experiment& experiment = experiments::process_limit_experiment();
  CHECK(experiments::note_for(experiment, results.sweep, experiments::summarize(results).at(0)) ==
        "exceeded, as sites never share");
  CHECK_THAT(experiments::conclude(experiment, results).findings.at(0), !Catch::Contains("no effect"));
}

}  // namespace bulkhead::test
