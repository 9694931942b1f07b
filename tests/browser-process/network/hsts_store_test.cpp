#include "browser-process/network/hsts/hsts_store.h"

#include <fmt/core.h>

#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

using std::chrono::days;
using std::chrono::seconds;

constexpr WallTime kNow{days(20'000)};

TEST_CASE("an HSTS entry lasts as long as its header says, and a year at most") {
  HstsStore store;
  store.note("a.test.", "max-age=10", kNow);
  store.note("b.test", "max-age=99999999999999999999999", kNow);
  CHECK(store.requires_https("a.test", kNow + seconds(9)));
  CHECK(!store.requires_https("a.test", kNow + seconds(10)));
  CHECK(store.requires_https("b.test.", kNow + days(364)));
  CHECK(!store.requires_https("b.test", kNow + days(365)));
}

TEST_CASE("addresses and localhost cannot ask for HSTS") {
  HstsStore store;
  for (const char* host : {"10.0.0.1", "[::1]", "localhost", "a.localhost"}) {
    store.note(host, "max-age=10", kNow);
    CHECK(!store.requires_https(host, kNow));
  }
}

TEST_CASE("renewing an HSTS entry at every response does not write the profile each time") {
  HstsStore store;
  int changes = 0;
  store.restore({}, [&](const HstsEntry& /*entry*/, bool /*is_removed*/) { ++changes; }, kNow);
  for (int second = 0; second < 100; ++second) {
    store.note("a.test", "max-age=31536000", kNow + seconds(second));
  }
  CHECK(changes == 1);
  store.note("a.test", "max-age=31536000", kNow + days(1));
  CHECK(changes == 2);
}

TEST_CASE("a site that floods the HSTS store loses only its own entries") {
  HstsStore store;
  store.note("bank.test", "max-age=10", kNow);
  store.note("first.flood.test", "max-age=20", kNow);
  for (std::size_t index = 0; index < HstsStore::kMostHosts; ++index) {
    store.note(fmt::format("h{}.flood.test", index), "max-age=30", kNow);
  }
  CHECK(store.requires_https("bank.test", kNow));
  CHECK(!store.requires_https("first.flood.test", kNow));
}

}  // namespace
}  // namespace bulkhead::test
