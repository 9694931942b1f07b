#include "browser-process/shell/options.h"

#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead {
namespace {

Options options_for(const std::vector<std::string>& arguments) {
  return std::get<Options>(test::must(parse_command_line(arguments, "/work")));
}

}  // namespace

TEST_CASE("the word shell may be left out") {
  for (const Options& options :
       {options_for({"--json", "a.test", "--renderer-process-limit=2"}),
        options_for({"shell", "--json", "a.test", "--renderer-process-limit", "2"})}) {
    const auto& shell = std::get<ShellArguments>(options.front_end);
    CHECK(shell.json);
    CHECK(shell.urls.at(0).href() == "http://a.test/");
    CHECK(options.browser.processes.placement.process_limit == 2);
  }
}

TEST_CASE("a browser that is started as Puppeteer starts Chromium serves, with a blank page") {
  const Options options = options_for(
      {"--no-first-run", "--disable-features=A,B", "--headless=new", "--remote-debugging-port=0"});
  CHECK(std::get<ServeArguments>(options.front_end).urls == std::vector{Url()});
  CHECK(options.debugging_port == 0);
}

TEST_CASE("a debugging port leaves a shell that was asked for as it is") {
  for (const char* word : {"shell", "--json", "--demo"}) {
    CHECK(std::holds_alternative<ShellArguments>(
        options_for({word, "--headless", "--remote-debugging-port=1"}).front_end));
  }
  CHECK_FALSE(options_for({"--headless"}).debugging_port);
}

TEST_CASE("an option without a value does not swallow the target") {
  const auto run =
      std::get<RunArguments>(options_for({"run", "--explain", "--until-console=", "x.js"}).front_end);
  CHECK(run.target == "x.js");
  CHECK(run.explain == msg::ExplainMode::everything);
  CHECK(run.until_console == "");
}

TEST_CASE("an option's value is taken as it is, even if it looks like a list") {
  const auto run = std::get<RunArguments>(options_for({"run", "x.html", "--check=[a, b]"}).front_end);
  CHECK(run.check == "[a, b]");
}

TEST_CASE("wrong usage is named in one line") {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--frobnicate"}, "unknown option \"--frobnicate\""},
      {{"frobnicate"}, "unknown command \"frobnicate\""},
      {{"serve", "--remote-debugging-pipe"}, "unknown option \"--remote-debugging-pipe\""},
      {{"serve", "--remote-debugging-port=65536"}, "from 0 to 65535"},
      {{"--headless=sideways"}, "headless"},
      {{"run"}, "TARGET"},
      {{"run", "a.html", "b.html"}, "b.html"},
      {{"run", "a.html", "--json"}, "unknown option \"--json\""},
      {{"run", "a.html", "--timeout=soon"}, "--timeout: \"soon\" is not a duration"},
      {{"run", "a.html", "--loop=deno"}, "classic, html, node, wsh"},
      {{"run", "a.html", "--explain=short"}, "--explain"},
      {{"run", "a.html", "--check=1", "--wait-until=load"}, "excludes"},
      {{"--renderer-process-limit=0"}, "--renderer-process-limit"},
      {{"--renderer-process-limit=-1"}, "--renderer-process-limit"},
      {{"--spare-renderers=1.5"}, "--spare-renderers"},
      {{"--process-model=thread"}, "origin, shared, site, site-instance, tab"},
      {{"--host-resolver-rules=MAP"}, "--host-resolver-rules"},
      {{"http://"}, "invalid URL"},
  };
  for (const auto& [arguments, expected] : cases) {
    const Result<CommandLine> parsed = parse_command_line(arguments, "/work");
    CAPTURE(arguments);
    REQUIRE_FALSE(parsed);
    CHECK_THAT(parsed.error().message, Catch::Contains(expected) && !Catch::Contains("\n"));
  }
}

}  // namespace bulkhead
