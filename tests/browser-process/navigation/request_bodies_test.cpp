#include "browser-process/navigation/request_bodies.h"

#include "tests/support/runner/catch.h"

namespace bulkhead::test {

TEST_CASE("past the limit the oldest posted form is dropped, and one that no entry holds does not count") {
  RequestBodies bodies;
  const auto post = [&] {
    return bodies.keep({{}, true, msg::PostedForm{"text/plain", std::string(msg::kLargestPostedForm, 'x')}});
  };
  const auto first = post();
  post();
  const auto second = post();
  CHECK(first->form.has_value());
  const auto third = post();
  CHECK(first->was_posted);
  CHECK_FALSE(first->form.has_value());
  CHECK(second->form.has_value());
  CHECK(third->form.has_value());
}

}  // namespace bulkhead::test
