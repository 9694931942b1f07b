#include "browser-process/shell/shell_line.h"

#include <random>

#include "tests/support/must.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"

namespace bulkhead {
namespace {

template <typename Wanted>
Wanted read_as(std::string_view line) {
  return std::get<Wanted>(std::get<Command>(test::must(parse_shell_line(line, "/folder"))));
}

}  // namespace

TEST_CASE("a shell line becomes the command that it names") {
  CHECK(read_as<command::Open>("  open ./a b.html\r").url.href() == "file:///folder/a%20b.html");
  CHECK(read_as<command::GoTo>("goto 12 localhost:80").tab == TabId{12});
  CHECK(read_as<command::Traverse>("back 1").delta == -1);
  CHECK(read_as<command::Traverse>("forward\t1").delta == 1);
  CHECK(read_as<command::Traverse>("reload 1").delta == 0);
  CHECK(read_as<command::Explain>("explain 1 on").on);
  CHECK(read_as<command::AnswerDialog>("dialog 1 accept two  words").text == "two  words");
  CHECK(read_as<command::AnswerDialog>("dialog 1 accept").text == std::nullopt);
  CHECK(read_as<command::OpenScene>("demo worker").name == "worker");
  CHECK(std::holds_alternative<shell::Blank>(test::must(parse_shell_line(" # open x", "/"))));
}

TEST_CASE("a wrong shell line is told what was expected") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"opne x", "unknown command \"opne\""},
      {"open", "usage: open URL"},
      {"goto 1", "usage: goto TAB URL"},
      {"goto example.com", "\"example.com\" is not a tab's number"},
      {"close -1", "is not a tab's number"},
      {"close 99999999999999999999", "is not a tab's number"},
      {"close 1 2", "usage: close TAB"},
      {"eval 1", "usage: eval TAB SCRIPT"},
      {"explain 1 yes", "usage: explain TAB on|off"},
      {"dialog 1 dismiss text", "usage: dialog"},
      {"kill me", "is not a process id"},
      {"help me", "unknown command \"me\""},
  };
  for (const auto& [line, expected] : cases) {
    const Result<ShellLine> parsed = parse_shell_line(line, "/");
    CAPTURE(line);
    REQUIRE_FALSE(parsed);
    CHECK_THAT(parsed.error().message, Catch::Contains(expected));
  }
}

TEST_CASE("a script reaches the page exactly as it was typed") {
  constexpr std::string_view kAwkward = "a1 \t\"'`\\#;{}$%\xc3\xa9";
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string script = "(";
    for (auto left = random() % 20; left > 0; --left) {
      script += kAwkward[random() % kAwkward.size()];
    }
    script += ")";
    REQUIRE(std::get<msg::Evaluate>(read_as<command::Ask>("eval  3  " + script).question).script == script);
  }
}

TEST_CASE("completion offers commands, scenes, keywords and files where each belongs") {
  using Words = std::vector<std::string>;
  const test::TemporaryFolder folder({{"page.html", ""}, {"parts/one.html", ""}});
  const auto complete = [&](std::string_view line) {
    return complete_shell_line(line, folder.path(), Words{"worker", "long-task"});
  };
  CHECK(complete("e") == Words{"eval", "explain"});
  CHECK(complete("demo w") == Words{"worker"});
  CHECK(complete("explain 1 ") == Words{"off", "on"});
  CHECK(complete("open ./pa") == Words{"./page.html", "./parts/"});
  CHECK(complete("goto 1 parts/") == Words{"parts/one.html"});
  CHECK(complete("eval 1 pa").empty());
}

}  // namespace bulkhead
