#include "browser-process/navigation/address.h"

#include <random>

#include "common/url/file_url.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"

namespace bulkhead {

TEST_CASE("an address is read as an address bar would read it") {
  const test::TemporaryFolder folder({{"notes.txt", ""}, {"what?.html", ""}, {"a b.html", ""}});
  const std::string here = "file://" + folder.path().string();
  const std::vector<std::pair<std::string, std::string>> cases{
      {"example.com", "http://example.com/"},
      {"  Example.COM/a.html?q=1#top ", "http://example.com/a.html?q=1#top"},
      {"localhost", "http://localhost/"},
      {"localhost/app.js", "http://localhost/app.js"},
      {"localhost:8000", "http://localhost:8000/"},
      {"a.localhost:8000/x", "http://a.localhost:8000/x"},
      {"127.0.0.1:8000?x", "http://127.0.0.1:8000/?x"},
      {"[::1]:8000", "http://[::1]:8000/"},
      {"intranet", "http://intranet/"},
      {"HTTPS://example.com", "https://example.com/"},
      {"about:blank", "about:blank"},
      {"data:text/html,<p>a b", "data:text/html,<p>a b"},
      {"./page.html", here + "/page.html"},
      {"./sub/../page.html?x=1#y", here + "/page.html?x=1#y"},
      {"missing.html", here + "/missing.html"},
      {"missing.mjs", here + "/missing.mjs"},
      {"docs/missing", here + "/docs/missing"},
      {"notes.txt", here + "/notes.txt"},
      {"notes.txt#end", here + "/notes.txt#end"},
      {"what?.html", here + "/what%3F.html"},
      {"a b.html", here + "/a%20b.html"},
      {"/tmp/100%.html", "file:///tmp/100%25.html"},
  };
  for (const auto& [typed, expected] : cases) {
    CAPTURE(typed);
    CHECK(test::must(parse_address(typed, folder.path())).href() == expected);
  }
}

TEST_CASE("an address that cannot be loaded is refused with its cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {" ", "empty"},
      {"not a url", "invalid URL"},
      {"http://", "invalid URL"},
      {"localhost:99999", "invalid URL"},
      {"ftp://example.com/", "ftp: URLs are not supported"},
      {"javascript:alert(1)", "javascript: URLs are not supported"},
      {"about:config", "about:blank"},
  };
  for (const auto& [typed, cause] : cases) {
    const Result<Url> url = parse_address(typed, "/nowhere");
    CAPTURE(typed);
    REQUIRE_FALSE(url);
    CHECK_THAT(url.error().message, Catch::Contains(cause));
  }
}

TEST_CASE("a file that exists is found by its name, whatever is in the name") {
  constexpr std::string_view kAwkward = "ab1.:?#%&+\\\"'<[ ";
  std::mt19937 random(1);
  const test::TemporaryFolder folder;
  for (int round = 0; round < 300; ++round) {
    std::string name = "x";
    for (auto left = random() % 8; left > 0; --left) {
      name += kAwkward[random() % kAwkward.size()];
    }
    name += "y";
    const std::filesystem::path path = folder.write(name, "");
    CAPTURE(name);
    REQUIRE(test::must(path_from_file_url(test::must(parse_address(name, folder.path())))) == path);
  }
}

}  // namespace bulkhead
