#include <catch2/catch.hpp>

#include "tests/renderer-process/web/fixtures.h"

namespace bulkhead::test {

TEST_CASE("a long parse lets other tasks run") {
  std::string page = R"(<script>
    const channel = new MessageChannel();
    channel.port1.onmessage = () => console.log(document.readyState);
    channel.port2.postMessage(0);
    onload = () => console.log(document.querySelectorAll("br").length);
  </script><div hidden>)";
  for (int i = 0; i < 100'000; ++i) {
    page += "<br>";
  }
  CHECK(run_file("page.html", page).out == "loading\n100000\n");
}

TEST_CASE("XML that is not well-formed is shown as far as it goes, under the reason") {
  const ProgramRun run = run_file("page.xhtml", R"(<html xmlns="http://www.w3.org/1999/xhtml"><script>
    onload = () => console.log([...document.documentElement.children].map((child) => child.nodeName).join(),
                               document.documentElement.firstChild.textContent);
  </script><p></b></html>)");
  CHECK(run.out == "parsererror,script,p error on line 4 at column 17: mismatched tag\n");
}

}  // namespace bulkhead::test
