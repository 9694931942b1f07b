#include "renderer-process/js/binder.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/js/world.h"
#include "tests/support/realm/test_realm.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::js {
namespace {

constexpr std::size_t kMiB = std::size_t{1} << 20;

struct Link final : Cell {
  BULKHEAD_INTERFACE("Link", nullptr)

  explicit Link(Link* next_link = nullptr) : next(next_link) { ++alive; }
  ~Link() override { --alive; }

  void trace(Tracer& tracer) const override {
    tracer(next);
    tracer(value);
  }

  static inline int alive = 0;
  Link* next;
  Traced value;
};

struct LinkRealm : TestRealm {
  LinkRealm() {
    [[maybe_unused]] static const auto binder = Binder<Link>(kEverywhere)
                                                    .constructor([](std::size_t bytes) {
                                                      Root<Link> link = make<Link>();
                                                      link->set_outside_bytes(bytes);
                                                      return link;
                                                    })
                                                    .static_getter("alive", [] { return Link::alive; })
                                                    .getter("next", [](Link& link) { return link.next; });
    collect_garbage();
  }
};

}  // namespace

TEST_CASE("a long chain of cells lives as long as its root, and takes nothing of the script heap") {
  const LinkRealm realm;
  const std::size_t heap_before = Runtime::current().heap_bytes();
  Root<Link> head;
  for (int i = 0; i < 500'000; ++i) {
    head = make<Link>(head.get());
  }
  CHECK(Runtime::current().heap_bytes() == heap_before);
  TestRealm::collect_garbage();
  CHECK(Link::alive == 500'000);
  head = nullptr;
  TestRealm::collect_garbage();
  CHECK(Link::alive == 0);
}

TEST_CASE("a cycle through a cell and a script's object is collected") {
  const LinkRealm realm;
  Weak<Link> weak;
  {
    const Root<Link> link = make<Link>();
    link->value = Value::object();
    link->value.get().set("back", link.value());
    weak = link.get();
    TestRealm::collect_garbage();
    CHECK(weak.get() == link.get());
    CHECK(link->value.get().get("back").cell() == link.get());
  }
  TestRealm::collect_garbage();
  CHECK_FALSE(weak);
}

TEST_CASE("a wrapper that only its cell holds keeps its properties and its entries in weak maps") {
  const LinkRealm realm;
  current_global().set("head", make<Link>(make<Link>().get()).value());
  realm.evaluate("head.next.note = 'own'; map = new WeakMap([[head.next, new Link(0)]])");
  TestRealm::collect_garbage();
  CHECK(realm.evaluate("[head.next.note, map.get(head.next), Link.alive]") == "own,[object Link],3");
  realm.evaluate("head = null");
  TestRealm::collect_garbage();
  CHECK(Link::alive == 0);
}

TEST_CASE("a late wrapper is made in the realm of its cell, which the cell keeps alive") {
  Root<Link> link;
  Weak<const Cell> home;
  {
    const LinkRealm first;
    first.evaluate("Link.prototype.realm = 'first'");
    link = make<Link>();
    home = &first.global();
  }
  const LinkRealm second;
  REQUIRE(home);
  CHECK(link.value().get("realm").to_string() == "first");
  link = nullptr;
  TestRealm::collect_garbage();
  CHECK_FALSE(home);
}

TEST_CASE("an isolated world has a wrapper of its own for as long as the cell lives") {
  const LinkRealm realm;
  Root<Link> link = make<Link>();
  {
    const RealmScope world(global_in(1, realm.global()));
    in_current_world(link.value()).set("note", Value::number(1));
    TestRealm::collect_garbage();
    CHECK(in_current_world(link.value()).get("note").to_int32() == 1);
  }
  CHECK(link.value().get("note").is_undefined());
  link = nullptr;
  TestRealm::collect_garbage();
  CHECK(Link::alive == 0);
}

TEST_CASE("what cells keep alive is counted, and interrupts a script for a collection") {
  const LinkRealm realm;
  Runtime& runtime = Runtime::current();
  const std::size_t before = runtime.memory_usage().cell_outside_bytes;
  const Root<Link> link = make<Link>();
  link->set_outside_bytes(3 * kMiB);
  link->set_outside_bytes(kMiB);
  CHECK(runtime.memory_usage().cell_outside_bytes == before + kMiB);
  CHECK(std::stoi(realm.evaluate(
            "most = 0;"
            "for (let i = 0; i < 100; i++) new Link(46 << 20), most = Math.max(most, Link.alive);"
            "most")) <= 3);
}

TEST_CASE("the bytes of buffers are reported") {
  const LinkRealm realm;
  const std::size_t before = Runtime::current().memory_usage().buffer_bytes;
  realm.evaluate("buffer = new ArrayBuffer(8 << 20)");
  CHECK(Runtime::current().memory_usage().buffer_bytes >= before + 7 * kMiB);
  realm.evaluate("buffer = null");
  Runtime::current().shed();
  CHECK(Runtime::current().memory_usage().buffer_bytes < before + kMiB);
}

}  // namespace bulkhead::js
