#include "tests/support/realm/test_realm.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::js {

TEST_CASE("a script gives its value, or its exception") {
  const TestRealm realm;
  CHECK(realm.evaluate("1 + 2") == "3");
  CHECK(realm.evaluate("throw new RangeError('far')") == "throws RangeError: far");
}

TEST_CASE("microtasks run when the script has finished") {
  const TestRealm realm;
  CHECK(realm.evaluate("var log = []; Promise.resolve().then(() => log.push('job')); log.push('end')") ==
        "1");
  CHECK(realm.evaluate("log") == "end,job");
}

TEST_CASE("realms share no variables") {
  const TestRealm first;
  const TestRealm second;
  first.evaluate("var own = 1");
  CHECK(first.evaluate("typeof own") == "number");
  CHECK(second.evaluate("typeof own") == "undefined");
}

}  // namespace bulkhead::js
