#include "browser-process/tabs/session_history.h"

#include <random>

#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead {
namespace {

Url page(std::string_view name) {
  return test::must(Url::parse(fmt::format("http://a.test/{}", name)));
}

}  // namespace

TEST_CASE("entries that shared a document share the one that is loaded for them") {
  SessionHistory history;
  history.push(page("a"), {1});
  history.push(page("a#x"), {1});
  history.push(page("b"), {2});
  const HistoryEntryId fragment = history.at_offset(-1)->id;

  SECTION("when it is the same page") {
    history.arrive_at(fragment, page("a#x"), {3});
    CHECK(history.at_offset(-1)->document == DocumentId{3});
    CHECK(history.at_offset(1)->document == DocumentId{2});
  }
  SECTION("but not after a redirect") {
    history.arrive_at(fragment, page("login"), {3});
    CHECK(history.at_offset(0)->url == page("login"));
    CHECK(history.at_offset(-1)->document == DocumentId{1});
  }
}

TEST_CASE("arriving at an entry that was dropped on the way adds it again") {
  SessionHistory history;
  history.push(page("a"), {1});
  const HistoryEntryId dropped = history.at_offset(0)->id;
  history.replace(page("b"), {2});
  history.arrive_at(dropped, page("a"), {3});
  CHECK(history.length() == 2);
  CHECK(history.at_offset(0)->url == page("a"));
}

TEST_CASE("history behaves as a back stack and a forward stack of bounded size") {
  std::mt19937 random(GENERATE(range(0U, 10U)));
  SessionHistory history;
  std::vector<Url> back{page("first")};  // Its top is the current page.
  std::vector<Url> forward;
  history.push(back.back(), {1});

  const auto move = [&](int delta, std::vector<Url>& from, std::vector<Url>& to, bool is_possible) {
    const HistoryEntry* entry = history.at_offset(delta);
    REQUIRE((entry != nullptr) == is_possible);
    if (!is_possible) return;
    history.arrive_at(entry->id, Url(entry->url), entry->document);
    to.push_back(from.back());
    from.pop_back();
  };

  for (std::uint64_t step = 2; step < 400; ++step) {
    const Url next = page(std::to_string(step));
    const auto action = random() % 8;
    if (action < 4) {
      history.push(next, {step});
      forward.clear();
      back.push_back(next);
      if (back.size() > SessionHistory::kMostEntries) back.erase(back.begin());
    } else if (action == 4) {
      history.replace(next, {step});
      back.back() = next;
    } else if (action == 5) {
      move(1, forward, back, !forward.empty());
    } else {
      move(-1, back, forward, back.size() > 1);
    }
    REQUIRE(history.at_offset(0)->url == back.back());
    REQUIRE(history.length() == back.size() + forward.size());
  }
}

}  // namespace bulkhead
