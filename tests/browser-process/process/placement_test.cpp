#include "browser-process/process/placement.h"

#include <algorithm>
#include <random>

#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead {
namespace {

Principal principal(const std::string& host) {
  return Principal::of(Origin::of(test::must(Url::parse("http://" + host))));
}

// Holds documents as the browser would, with no process.
class PlacementModel {
 public:
  struct Document {
    std::size_t group;
    Principal principal;
    RendererId process;
  };

  explicit PlacementModel(PlacementPolicy policy) : policy_(policy) {}

  const std::vector<Document>& documents() const { return documents_; }

  std::vector<LiveProcess> processes() const {
    std::vector<LiveProcess> live = started_;
    for (LiveProcess& process : live) {
      process.documents = std::ranges::count(documents_, process.id, &Document::process);
    }
    std::erase_if(live, [](const LiveProcess& process) { return process.documents == 0; });
    return live;
  }

  Placement open(std::size_t group, const Principal& wanted, bool is_subframe) {
    PlacementRequest request{.principal = wanted, .is_subframe = is_subframe};
    for (const Document& document : documents_) {
      if (document.group == group) request.group_processes.push_back(document.process);
    }
    const Placement placement = choose_process(request, processes(), policy_);
    if (!placement.process) started_.push_back({ids_.next(), ProcessLock::under(policy_.model, wanted)});
    documents_.push_back({group, wanted, placement.process ? placement.process : started_.back().id});
    return placement;
  }

  void close(std::size_t index) { documents_.erase(documents_.begin() + static_cast<std::ptrdiff_t>(index)); }
  void crash(RendererId process) {
    std::erase_if(documents_, [&](const Document& document) { return document.process == process; });
  }

 private:
  PlacementPolicy policy_;
  std::vector<Document> documents_;
  std::vector<LiveProcess> started_;
  IdMinter<RendererId> ids_;
};

bool pair_obeys(ProcessModel model, const PlacementModel::Document& a, const PlacementModel::Document& b) {
  const bool together = a.process == b.process;
  const bool same_group = a.group == b.group;
  const bool same_site = a.principal.site == b.principal.site;
  const bool same_origin = a.principal.origin == b.principal.origin;
  switch (model) {
    case ProcessModel::site_instance:
      return together ? same_site : !(same_group && same_site);
    case ProcessModel::site:
      return together == same_site;
    case ProcessModel::origin:
      return together ? same_origin : !(same_group && same_origin);
    case ProcessModel::tab:
      return together || !same_group;
    case ProcessModel::shared:
      return together;
  }
  return false;
}

// A process is started at the limit only for a document that no process may hold.
void open_within_limit(PlacementModel& model, const PlacementPolicy& policy, std::size_t group,
                       const Principal& wanted, bool is_subframe) {
  const std::vector<LiveProcess> before = model.processes();
  const bool is_new = !model.open(group, wanted, is_subframe).process;
  const auto hosts =
      std::ranges::count_if(before, [&](const auto& each) { return each.lock.admits(wanted); });
  if (is_new && before.size() >= policy.process_limit) REQUIRE(hosts == 0);
  if (is_new && policy.processes_per_site && policy.model != ProcessModel::tab) {
    REQUIRE(std::cmp_less(hosts, *policy.processes_per_site));
  }
}

}  // namespace

TEST_CASE("placement gives each decision with its reason") {
  using enum PlacementReason;
  const auto choose = [](const PlacementRequest& request, const PlacementPolicy& policy) {
    const auto lock = [&](const Principal& first) { return ProcessLock::under(policy.model, first); };
    const std::vector<LiveProcess> live{{{1}, lock(principal("a.test")), 2},
                                        {{2}, lock(principal("a.test")), 1},
                                        {{3}, lock(principal("hung.test")), 1, true},
                                        {{4}, lock(Principal::for_error_pages()), 1}};
    return choose_process(request, live, policy);
  };
  const PlacementPolicy roomy{ProcessModel::site_instance, 5};
  const PlacementPolicy full{ProcessModel::site_instance, 4};
  const PlacementPolicy per_site{ProcessModel::site, 5};
  const Principal a = principal("a.test");
  const Principal b = principal("b.test");
  const std::vector first{RendererId{1}};

  CHECK(choose({a}, roomy) == Placement{{}, under_limit});
  CHECK(choose({principal("www.a.test"), first}, roomy) == Placement{{1}, same_site_instance});
  CHECK(choose({a, first}, full) == Placement{{1}, same_site_instance});
  CHECK(choose({a, {}, true}, roomy) == Placement{{2}, subframe_reuse});
  CHECK(choose({principal("a.test:8000")}, full) == Placement{{2}, shared_at_limit});
  CHECK(choose({b}, full) == Placement{{}, over_limit});
  CHECK(choose({b, first}, roomy) == Placement{{}, under_limit});
  CHECK(choose({a, {RendererId{99}}}, roomy) == Placement{{}, under_limit});
  CHECK(choose({principal("hung.test"), {RendererId{3}}}, full) == Placement{{}, over_limit});
  CHECK(choose({a}, per_site) == Placement{{2}, process_per_site});
  CHECK(choose({b}, per_site) == Placement{{}, process_per_site});
  CHECK(choose({Principal::for_error_pages()}, roomy) == Placement{{4}, error_page});
  CHECK(choose({a}, {.process_limit = 5, .processes_per_site = 2}) == Placement{{2}, shared_at_site_cap});
  CHECK(choose({a}, {.process_limit = 4, .over_limit = OverLimit::discard}) ==
        Placement{{}, discards_at_limit});
  CHECK(choose({principal("www.a.test"), first}, {ProcessModel::origin, 5}) == Placement{{}, under_limit});
  CHECK(choose({b, first, true}, {ProcessModel::tab, 5}) == Placement{{1}, same_group});
  CHECK(choose({a}, {ProcessModel::tab, 4}) == Placement{{2}, shared_at_limit});
  CHECK(choose({b}, {ProcessModel::tab, 4}) == Placement{{2}, mixed_at_limit});
  CHECK(choose({b}, {ProcessModel::shared, 5}) == Placement{{2}, one_for_all});
}

TEST_CASE("each model keeps its invariants through any run of opens, navigations, closes and crashes") {
  using enum ProcessModel;
  std::mt19937 random(GENERATE(range(0U, 20U)));
  PlacementPolicy policy{GENERATE(site_instance, site, origin, tab, shared), 1 + random() % 8};
  if (random() % 2 == 0) policy.processes_per_site = 1 + random() % 3;
  PlacementModel model(policy);

  for (int step = 0; step < 100; ++step) {
    const Principal wanted = principal(fmt::format("host{}.site{}.test", random() % 2, random() % 4));
    const auto action = model.documents().empty() ? 0 : random() % 10;
    const std::size_t index = action == 0 ? 0 : random() % model.documents().size();
    if (action < 4) {
      open_within_limit(model, policy, random() % 6, wanted, random() % 2 == 0);
    } else if (action < 7) {
      open_within_limit(model, policy, model.documents()[index].group, wanted, false);
      model.close(index);
    } else if (action < 9) {
      model.close(index);
    } else {
      model.crash(model.documents()[index].process);
    }
    for (const auto& one : model.documents()) {
      REQUIRE(std::ranges::all_of(model.documents(),
                                  [&](const auto& other) { return pair_obeys(policy.model, one, other); }));
    }
  }
}

}  // namespace bulkhead
