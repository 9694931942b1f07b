#include "renderer-process/dom/name.h"

#include <catch2/catch.hpp>

#include <string>
#include <vector>

namespace bulkhead::dom {
namespace {

static_assert(sizeof(Name) == sizeof(void*));

TEST_CASE("a name made at run time equals the literal with its text") {
  CHECK(Name(std::string("di") + "v") == "div"_name);
  CHECK(Name("a-literal-used-only-here") == "a-literal-used-only-here"_name);
  CHECK(Name("DIV") != "div"_name);
  CHECK(Name("DIV").to_ascii_lower() == "div"_name);
  CHECK(Name("") == Name());
  CHECK(Name() == ""_name);
}

TEST_CASE("a name leaves the table with its last reference") {
  {
    const Name first("made-at-run-time");
    const Name copy = Name("made-at-run-time");
    CHECK(first == copy);
    CHECK(Name::find("made-at-run-time") == first);
  }
  CHECK(!Name::find("made-at-run-time"));
}

TEST_CASE("the table shrinks after many names have gone") {
  const std::size_t before = Name::table_bytes();
  std::vector<Name> names;
  names.reserve(50'000);
  for (int i = 0; i < 50'000; ++i) {
    names.emplace_back("name-" + std::to_string(i));
  }
  CHECK(Name::table_bytes() > before + 1'000'000);
  names.clear();
  CHECK(Name::table_bytes() < before + 20'000);
}

TEST_CASE("tokens are the pieces between white space") {
  const Name classes(" one\ttwo\n one ");
  REQUIRE(classes.tokens().size() == 3);
  CHECK(classes.tokens()[1] == Name("two"));
  CHECK(classes.tokens()[0] == classes.tokens()[2]);
  CHECK("single"_name.tokens().size() == 1);
  CHECK(Name().tokens().empty());
  CHECK(Name("  ").tokens().empty());
}

}  // namespace
}  // namespace bulkhead::dom
