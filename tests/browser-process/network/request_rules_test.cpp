// What a page cannot see of the request path's rules. The cases in tests/pages cover what it can.
#include <algorithm>
#include <array>

#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;

Reply send(const TestPage& page, const std::string& url, msg::Request request) {
  request.url = must(Url::parse(url));
  return page.channel.finish(page.channel.start(page.document, std::move(request)));
}

TEST_CASE("the port of another protocol is refused before any connection, even after a redirect") {
  const ScriptedServer chat({{"/", response("reached")}});
  const ScriptedServer server({{"/", redirect("http://chat.test:6667/")}});
  TestNetwork network({}, fmt::format("MAP chat.test 127.0.0.1:{}", chat.port()));
  const std::string refusal = "error: blocked as an unsafe port: 6667 belongs to a protocol other than HTTP";
  CHECK(network.load("http://chat.test:6667/") == refusal);
  CHECK(network.open_page(server.url()).fetch(server.url()).outcome() == refusal);
  CHECK(chat.connections_opened() == 0);
  CHECK(network.load("http://chat.test:6670/") == "reached");
}

TEST_CASE("a blocked response never enters the renderer, which is told the rule") {
  const ScriptedServer server({{"/", response("x")},
                               {"/guarded", response("x", {"Cross-Origin-Resource-Policy: same-site"})},
                               {"/nosniff", response("x", {"X-Content-Type-Options: nosniff"})}});
  TestNetwork network;
  const TestPage page = network.open_page("http://a.test/");
  const auto refusal = [&](const TestPage& from, std::string_view path, msg::Request request = {}) {
    const Reply reply = send(from, server.url(path, "b.test"), std::move(request));
    CHECK((!reply.head && reply.body.empty()));
    return reply.error;
  };
  CHECK_THAT(refusal(page, "/guarded"), StartsWith("blocked by Cross-Origin-Resource-Policy"));
  CHECK_THAT(refusal(page, "/nosniff"), StartsWith("blocked by X-Content-Type-Options: nosniff"));
  CHECK_THAT(refusal(page, "/", {.embedder_policy = msg::EmbedderPolicy::require_corp}),
             StartsWith("blocked by Cross-Origin-Embedder-Policy"));
  CHECK_THAT(refusal(network.open_page("https://a.test/"), "/"), StartsWith("blocked as mixed content"));
}

TEST_CASE("a redirect that a page's policy forbids is never requested, and its URL is not told") {
  const ScriptedServer elsewhere({{"/", response("reached")}});
  const ScriptedServer server({{"/", redirect(elsewhere.url("/", "b.test"))}});
  TestNetwork network;
  const TestPage page = network.open_page(server.url());
  const msg::RedirectRule only_self{"'self'", Origin::of(must(Url::parse(server.url())))};
  CHECK_THAT(send(page, server.url(), {.redirect_rules = {only_self}}).error,
             StartsWith("blocked by Content Security Policy") && !Contains("b.test"));
  CHECK_THAT(send(page, server.url(), {.redirect_rules = std::vector(513, msg::RedirectRule{"*"})}).error,
             Contains("too many Content Security Policies"));
  CHECK(elsewhere.connections_opened() == 0);
  CHECK(send(page, server.url(), {.redirect_rules = {{"http://b.test:*"}}}).outcome() == "reached");
}

TEST_CASE("a secure page may load from this machine over plain HTTP, and no image from another address") {
  const ScriptedServer server({{"/", response("x")}});
  TestNetwork network;
  const TestPage page = network.open_page("https://a.test/");
  CHECK(page.fetch(server.url()).outcome() == "x");
  CHECK(page.fetch(server.url("/", "a.localhost")).outcome() == "x");
  // The test's resolver rules keep this address from ever being connected to.
  CHECK_THAT(send(page, "http://192.0.2.1/", {.destination = msg::Destination::image}).error,
             StartsWith("blocked as mixed content"));
}

TEST_CASE("a data: worker needs CORS to read its own document's server, and sends it no cookies") {
  const ScriptedServer server({{"/", response("x", {"Set-Cookie: a=1"})},
                               {"/open", response("x", {"Access-Control-Allow-Origin: null"})}});
  TestNetwork network;
  const TestPage page = network.open_page(server.url());
  CHECK(page.fetch(server.url(), msg::RequestMode::cors).outcome() == "x");
  const msg::Request from_worker{
      .mode = msg::RequestMode::cors, .referrer = must(Url::parse(server.url())), .has_opaque_origin = true};
  CHECK_THAT(send(page, server.url(), from_worker).error, StartsWith("blocked by CORS"));
  CHECK(send(page, server.url("/open"), from_worker).outcome() == "x");
  CHECK_THAT(server.requests().back(),
             Contains("Origin: null") && !Contains("Cookie") && !Contains("Referer"));
}

TEST_CASE("a server is told that the user asked for a page, and what each resource is for") {
  const ScriptedServer server({{"/", response("x")}});
  TestNetwork network;
  network.load(server.url());
  CHECK_THAT(server.requests().back(),
             Contains("Sec-Fetch-Site: none\r\nSec-Fetch-Mode: navigate\r\nSec-Fetch-User: "
                      "?1\r\nSec-Fetch-Dest: document\r\n"));
  const TestPage page = network.open_page(server.url());
  using enum msg::Destination;
  for (const auto& [destination, name] : {std::pair(script, "script"),
                                          {style, "style"},
                                          {image, "image"},
                                          {worker, "worker"},
                                          {font, "font"}}) {
    send(page, server.url(), {.destination = destination});
    CHECK_THAT(server.requests().back(),
               Contains(fmt::format("Sec-Fetch-Mode: no-cors\r\nSec-Fetch-Dest: {}\r\n", name)));
  }
}

TEST_CASE("another origin's times reach a renderer only if it allows them at every hop") {
  const ScriptedServer server(
      {{"/open", response("four", {"Timing-Allow-Origin: http://c.test, http://a.test"})},
       {"/closed", redirect("/open")}});
  TestNetwork network;
  const TestPage page = network.open_page("http://a.test/");
  const msg::ResponseTiming timing = page.fetch(server.url("/open")).head.value().timing;
  CHECK((timing.is_allowed && timing.protocol == "http/1.1" && timing.tls_start == 0));
  CHECK(std::ranges::is_sorted(std::array{std::int64_t{1}, timing.fetch_start, timing.lookup_start,
                                          timing.lookup_end, timing.connect_end, timing.request_start,
                                          timing.response_start}));
  CHECK(page.fetch(server.url("/open")).head.value().timing.connect_end == 0);
  CHECK(page.fetch(server.url("/closed")).head.value().timing.response_start == 0);
}

}  // namespace
}  // namespace bulkhead::test
