#include "browser-process/downloads/file_name.h"

#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

std::string name_for(std::string_view disposition, std::string_view attribute = "",
                     std::string_view url = "http://a.test/", std::string_view type = "") {
  return choose_file_name({disposition, attribute, must(Url::parse(url)), type});
}

}  // namespace

TEST_CASE("a download is named by its header, then by its link, then by its URL") {
  CHECK(name_for(R"(attachment; filename="a; \"b.txt")", "link") == "a; _b.txt");
  CHECK(name_for("attachment; filename=plain.txt; FILENAME*=UTF-8'en'caf%C3%A9.txt") == "café.txt");
  CHECK(name_for("attachment; filename*=iso-8859-1''caf%E9") == "café");
  CHECK(name_for("attachment; filename*=broken; filename=Makefile", "", "http://a.test/", "text/plain") ==
        "Makefile");
  CHECK(name_for("attachment", "link.txt", "http://a.test/url.txt") == "link.txt");
  CHECK(name_for("", "", "http://a.test/x/two%20words.txt?query") == "two words.txt");
  CHECK(name_for("", "", "data:image/png,a/b", "image/png") == "download.png");
}

TEST_CASE("a download's name cannot leave its folder, hide, or deceive") {
  CHECK(name_for("", "/etc/passwd") == "_etc_passwd");
  CHECK(name_for("", "", "http://a.test/..%2F.bashrc") == "_.bashrc");
  CHECK(name_for("", "..") == "download");
  CHECK(name_for("", " .profile. ") == "profile");
  CHECK(name_for("", "--help") == "help");
  CHECK(name_for("attachment; filename=a%1B[2J%00%0A%FF") == "a_[2J___");
  CHECK(name_for("attachment; filename=photo%E2%80%AEgnp.sh") == "photo_gnp.sh");
}

TEST_CASE("a download keeps its extension when its name is cut or numbered") {
  const std::string cut = name_for("", std::string(1000, 'x') + ".pdf");
  CHECK(cut.size() <= 220);
  CHECK(cut.ends_with("x.pdf"));
  CHECK(numbered_file_name("a.b.tar.gz", 2) == "a.b (2).tar.gz");
  CHECK(numbered_file_name("README", 1) == "README (1)");
}

}  // namespace bulkhead::test
