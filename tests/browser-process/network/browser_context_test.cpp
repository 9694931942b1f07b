// What a DevTools client can do with the network thread.
#include "common/overloaded.h"
#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

constexpr BrowserContextId kOtherContext{7};

std::string cookie_names(TestNetwork& network, BrowserContextId browser_context) {
  std::optional<std::string> names;
  network.service().read_cookies(browser_context, [&](const std::vector<Cookie>& cookies) {
    names.emplace();
    for (const Cookie& cookie : cookies) {
      *names += cookie.name;
    }
  });
  network.run_until([&] { return names.has_value(); });
  return *names;
}

Status set_cookie(TestNetwork& network, Cookie cookie) {
  std::optional<Status> outcome;
  network.service().set_cookie({}, std::move(cookie), [&](Status status) { outcome = std::move(status); });
  network.run_until([&] { return outcome.has_value(); });
  return *outcome;
}

std::string describe_event(const RequestEvent& event) {
  return std::visit(Overloaded{
                        [](const RequestEvent::Started& each) {
                          return each.request.method + " " + each.request.url.pathname();
                        },
                        [](const RequestEvent::Redirected& each) {
                          return fmt::format("{} {}", each.response.status, each.next.url.pathname());
                        },
                        [](const RequestEvent::Responded& each) {
                          return fmt::format("{}{}", each.response.status,
                                             each.response.is_from_cache ? " cached" : "");
                        },
                        [](const RequestEvent::Finished& each) { return *each.body; },
                        [](const RequestEvent::Failed& each) { return each.error.message; },
                    },
                    event.what);
}

TEST_CASE("browser contexts share neither cookies nor a cache, and one that is disposed is forgotten") {
  const ScriptedServer server({{"/", response("ok", {"Set-Cookie: a=1", "Cache-Control: max-age=600"})}});
  TestNetwork network;
  const TestPage page = network.open_page(server.url(), {}, kOtherContext);
  page.fetch(server.url());
  page.fetch(server.url());
  CHECK(cookie_names(network, kOtherContext) == "a");
  CHECK(cookie_names(network, {}).empty());

  network.open_page(server.url()).fetch(server.url());
  REQUIRE(server.requests().size() == 2);
  CHECK_THAT(server.requests().back(), !Catch::Contains("Cookie"));

  network.service().dispose_browser_context(kOtherContext);
  CHECK(cookie_names(network, kOtherContext).empty());
  CHECK(cookie_names(network, {}) == "a");
}

TEST_CASE("ui can set and delete cookies, but none that would corrupt a header") {
  const ScriptedServer server({{"/", response("ok")}});
  TestNetwork network;
  CHECK(set_cookie(network,
                   {.domain = "A.test", .path = "/", .name = "a", .value = "1", .is_http_only = true}));
  CHECK(set_cookie(network, {.domain = ".a.test", .path = "/", .name = "b", .value = "2"}));
  CHECK(!set_cookie(network, {.domain = "a.test", .path = "/", .name = "c", .value = "3\r\nX: y"}));
  CHECK(network.load(server.url("/", "a.test")) == "ok");
  CHECK_THAT(server.requests().back(), Catch::Contains("Cookie: a=1; b=2\r\n"));

  network.service().delete_cookies({}, {.domain = "a.test"});
  CHECK(cookie_names(network, {}) == "b");
}

TEST_CASE("an observer hears each step of a request") {
  const ScriptedServer server(
      {{"/old", redirect("/new")}, {"/new", response("body", {"Cache-Control: max-age=600"})}});
  TestNetwork network;
  std::vector<std::string> heard;
  network.service().observe_requests(
      [&](const RequestEvent& event) { heard.push_back(describe_event(event)); });
  const TestPage page = network.open_page(server.url());
  page.fetch(server.url("/old"));
  page.fetch(server.url("/new"));
  page.channel.send(msg::CancelRequest{page.start(server.url("/stalls"))});

  const std::vector<std::string> expected = {"GET /old",   "302 /new", "200",         "body",     "GET /new",
                                             "200 cached", "body",     "GET /stalls", "cancelled"};
  network.run_until([&] { return heard.size() >= expected.size(); });
  CHECK(heard == expected);
}

TEST_CASE("a tab's overrides replace its headers and bypass the cache") {
  const ScriptedServer server({{"/", response("ok", {"Cache-Control: max-age=600"})}});
  TestNetwork network;
  CHECK(!check_overrides({.headers = {{"A", "b\r\nC: d"}}}));
  CHECK(!check_overrides({.headers = {{"Content-Length", "1"}}}));
  network.service().override_requests({}, {.headers = {{"user-agent", "Robot"}}, .bypasses_cache = true});
  const TestPage page = network.open_page(server.url());
  page.fetch(server.url());
  page.fetch(server.url());
  REQUIRE(server.requests().size() == 2);
  CHECK_THAT(server.requests().back(),
             Catch::Contains("user-agent: Robot") && !Catch::Contains("User-Agent"));
}

TEST_CASE("a preflight is remembered for as long as its server says") {
  const std::string max_age = GENERATE("600", "0");
  const ScriptedServer server(
      {{"/", response("ok", {"Access-Control-Allow-Origin: *", "Access-Control-Allow-Methods: PUT",
                             "Access-Control-Max-Age: " + max_age})}});
  TestNetwork network;
  const TestPage page = network.open_page("http://b.test/");
  const auto send = [&](const char* method) {
    const msg::Request request{
        .url = must(Url::parse(server.url())), .mode = msg::RequestMode::cors, .method = method};
    return page.channel.finish(page.channel.start(page.document, request)).outcome();
  };
  CHECK(send("PUT") == "ok");
  CHECK(send("PUT") == "ok");
  CHECK(server.requests().size() == (max_age == "0" ? 4 : 3));
  CHECK_THAT(send("DELETE"), Catch::EndsWith("does not allow the method DELETE"));
}

}  // namespace
}  // namespace bulkhead::test
