#include "browser-process/process/placement.h"

#include <algorithm>
#include <random>

#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead {
namespace {

Site site(const std::string& host) {
  return Site::of(Origin::of(test::must(Url::parse("http://" + host))));
}

// Opens and closes tabs as the browser would, with no process.
class PlacementModel {
 public:
  explicit PlacementModel(PlacementPolicy policy) : policy_(policy) {}

  const std::vector<LiveProcess>& processes() const { return processes_; }

  const LiveProcess& open(const Site& wanted) {
    RendererId id = choose_process({wanted}, processes_, policy_).process;
    if (!id) id = processes_.emplace_back(LiveProcess{ids_.next(), wanted}).id;
    const auto process = std::ranges::find(processes_, id, &LiveProcess::id);
    ++process->documents;
    return *process;
  }

  void close_one_in(std::size_t index) {
    --processes_[index].documents;
    std::erase_if(processes_, [](const LiveProcess& process) { return process.documents == 0; });
  }

 private:
  PlacementPolicy policy_;
  std::vector<LiveProcess> processes_;
  IdMinter<RendererId> ids_;
};

}  // namespace

TEST_CASE("placement gives each decision with its reason") {
  using enum PlacementReason;
  const std::vector<LiveProcess> live{{{1}, site("a.test"), 2},
                                      {{2}, site("a.test"), 1},
                                      {{3}, site("hung.test"), 1, true},
                                      {{4}, Site::for_error_pages(), 1}};
  const PlacementPolicy roomy{ProcessModel::site_instance, 5};
  const PlacementPolicy full{ProcessModel::site_instance, 4};
  const PlacementPolicy per_site{ProcessModel::site, 5};

  CHECK(choose_process({site("a.test")}, live, roomy) == Placement{{}, under_limit});
  CHECK(choose_process({site("www.a.test"), {1}}, live, roomy) == Placement{{1}, same_site_instance});
  CHECK(choose_process({site("a.test"), {1}}, live, full) == Placement{{1}, same_site_instance});
  CHECK(choose_process({site("a.test:8000")}, live, full) == Placement{{2}, shared_at_limit});
  CHECK(choose_process({site("b.test")}, live, full) == Placement{{}, over_limit});
  CHECK(choose_process({site("b.test"), {1}}, live, roomy) == Placement{{}, under_limit});
  CHECK(choose_process({site("a.test"), {99}}, live, roomy) == Placement{{}, under_limit});
  CHECK(choose_process({site("hung.test"), {3}}, live, full) == Placement{{}, over_limit});
  CHECK(choose_process({site("a.test")}, live, per_site) == Placement{{2}, process_per_site});
  CHECK(choose_process({site("b.test")}, live, per_site) == Placement{{}, process_per_site});
  CHECK(choose_process({Site::for_error_pages()}, live, roomy) == Placement{{4}, error_page});
}

TEST_CASE("in any run of opens and closes, sites never share and the limit is passed only for a new site") {
  std::mt19937 random(GENERATE(range(0U, 50U)));
  const PlacementPolicy policy{GENERATE(ProcessModel::site_instance, ProcessModel::site), 1 + random() % 6};
  PlacementModel model(policy);

  for (int step = 0; step < 100; ++step) {
    const std::vector<LiveProcess> before = model.processes();
    if (!before.empty() && random() % 5 < 2) {
      model.close_one_in(random() % before.size());
      continue;
    }
    const Site wanted = site(fmt::format("site{}.test", random() % 6));
    REQUIRE(model.open(wanted).lock == wanted);

    const bool site_is_new = std::ranges::count(before, wanted, &LiveProcess::lock) == 0;
    const bool has_room = policy.model == ProcessModel::site_instance && before.size() < policy.process_limit;
    REQUIRE(model.processes().size() == before.size() + (site_is_new || has_room ? 1 : 0));
  }
}

}  // namespace bulkhead
