#include "renderer-process/dom/memory.h"

#include <catch2/catch.hpp>

#include "renderer-process/dom/abort_signal.h"
#include "tests/renderer-process/dom/test_document.h"

namespace bulkhead::dom {
namespace {

constexpr std::size_t kNodes = 1000;

TEST_CASE("white space costs under 100 bytes a node") {
  const TestDocument page;
  const std::size_t before = memory_in_use();
  for (std::size_t i = 0; i < kNodes; ++i) {
    page.add_text(page.body(), "\n        ");
  }
  CHECK(memory_in_use() - before > kNodes * 50);
  CHECK(memory_in_use() - before < kNodes * 100);
}

TEST_CASE("an element with a common class costs under 150 bytes, which a collection gives back") {
  const TestDocument page;
  js::TestRealm::collect_garbage();
  const std::size_t before = memory_in_use();
  for (std::size_t i = 0; i < kNodes; ++i) {
    page.add(page.body(), "span", {{"class", "highlight-python3 notranslate"}});
  }
  CHECK(memory_in_use() - before > kNodes * 100);
  CHECK(memory_in_use() - before < kNodes * 150);
  replace_children(page.body(), nullptr);
  js::TestRealm::collect_garbage();
  CHECK(memory_in_use() < before + kNodes);
}

TEST_CASE("a signal keeps a dependent signal alive only while something waits on that one") {
  const js::TestRealm realm;
  const js::Root<AbortSignal> source = js::make<AbortSignal>();
  const auto make_follower = [&] {
    const js::Root<AbortSignal> follower = js::make<AbortSignal>();
    follower->follow(*source);
    return js::Weak(follower.get());
  };
  const js::Weak<AbortSignal> idle = make_follower();
  const js::Weak<AbortSignal> awaited = make_follower();
  int aborts = 0;
  awaited.get()->add_algorithm(1, {},
                               [&](const js::Value& /*data*/, const js::Value& /*reason*/) { ++aborts; });

  js::TestRealm::collect_garbage();
  CHECK(!idle);
  source->abort(js::Value::string("stop"));
  CHECK(aborts == 1);
  js::TestRealm::collect_garbage();
  CHECK(!awaited);
}

}  // namespace
}  // namespace bulkhead::dom
