#include "renderer-process/js/binder.h"
#include "tests/support/realm/test_realm.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::js {
namespace {

// Two items, and three names of which the prototype hides one.
struct Shelf final : Cell, ExoticBehaviour {
  BULKHEAD_INTERFACE("Shelf", nullptr)

  ExoticBehaviour* exotic_behaviour() override { return this; }
  std::size_t length() override { return 2; }
  Value indexed_item(std::size_t index) override { return index < 2 ? to_js(10 + index) : Value(); }
  std::vector<std::string> names() override { return {"jam", "length", "tea"}; }
  Value named_item(const std::string& name) override {
    return name == "jam" || name == "tea" || name == "length" ? to_js("a " + name) : Value();
  }
};

struct ShelfRealm : TestRealm {
  ShelfRealm() {
    [[maybe_unused]] static const auto binder = Binder<Shelf>(kEverywhere).getter("length", &Shelf::length);
    current_global().set("shelf", make<Shelf>().value());
  }
};

}  // namespace

TEST_CASE("a collection's own keys are its indices, its visible names and then what scripts added") {
  const ShelfRealm realm;
  CHECK(realm.evaluate("shelf.extra = 1; Reflect.ownKeys(shelf)") == "0,1,jam,tea,extra");
  CHECK(realm.evaluate("Object.keys(shelf)") == "0,1,extra");
  CHECK(realm.evaluate("[shelf[1], shelf.jam, shelf.length, 2 in shelf, 'tea' in shelf]") ==
        "11,a jam,2,false,true");
}

TEST_CASE("a collection's items cannot be changed or deleted") {
  const ShelfRealm realm;
  CHECK(realm.evaluate("JSON.stringify(Object.getOwnPropertyDescriptor(shelf, 'jam'))") ==
        R"({"value":"a jam","writable":false,"enumerable":false,"configurable":true})");
  CHECK(realm.evaluate("[0, 5, 2 ** 32 - 2, 'jam', 2 ** 32].map(key => Reflect.set(shelf, key, 1))") ==
        "false,false,false,false,true");
  CHECK(realm.evaluate("[0, 5, 'jam', 'other'].map(key => Reflect.deleteProperty(shelf, key))") ==
        "false,true,false,true");
  CHECK(realm.evaluate("heir = Object.create(shelf); heir.jam = 1; [heir.jam, shelf.jam]") == "1,a jam");
}

TEST_CASE("compiled code sees a property that a script later adds to a collection") {
  const ShelfRealm realm;
  CHECK(
      realm.evaluate("Shelf.prototype.size = 1; total = 0;"
                     "for (let i = 0; i < 20000; i++) { total += shelf.size; if (i == 9999) shelf.size = 2; }"
                     "total") == "30000");
}

}  // namespace bulkhead::js
