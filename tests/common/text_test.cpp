#include "common/text.h"

#include "tests/support/runner/catch.h"

namespace bulkhead {

TEST_CASE("control characters and broken UTF-8 cannot reach a terminal") {
  CHECK(escape_for_terminal("\x1b[2Jred\r\a") == "\\x1b[2Jred\\x0d\\x07");
  CHECK(escape_for_terminal("\xc2\x9b") == "\\x9b");
  CHECK(escape_for_terminal("\x9b") == "\\x9b");
  CHECK(escape_for_terminal("caf\xc3\xa9\t日本\n") == "caf\xc3\xa9\t日本\n");
}

TEST_CASE("split drops empty parts") {
  CHECK(split("  a\tb \n") == std::vector<std::string_view>{"a", "b"});
  CHECK(split(",,", ",").empty());
}

}  // namespace bulkhead
