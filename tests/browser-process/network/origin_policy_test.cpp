#include "common/url/file_url.h"
#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"

namespace bulkhead::test {
namespace {

using Catch::Contains;
using enum msg::RequestMode;

std::string allow(std::string_view origin) {
  return fmt::format("Access-Control-Allow-Origin: {}", origin);
}

TEST_CASE("a same-origin request cannot leave its origin, even by a redirect") {
  const ScriptedServer other({{"/", response("secret", {allow("*")})}});
  const ScriptedServer server({{"/", response("own")}, {"/away", redirect(other.url())}});
  TestNetwork network;
  const TestPage page = network.open_page(server.url());
  CHECK(page.fetch(server.url(), same_origin).outcome() == "own");
  CHECK(page.fetch("data:,inline", same_origin).outcome() == "inline");
  CHECK_THAT(page.fetch(other.url(), same_origin).error, Contains("is not the origin of the page"));
  CHECK_THAT(page.fetch(server.url("/away"), same_origin).error, Contains("is not the origin of the page"));
  CHECK(other.requests().empty());
}

TEST_CASE("a CORS response must allow the page's origin") {
  const ScriptedServer server({{"/none", response("x")},
                               {"/any", response("x", {allow("*")})},
                               {"/page", response("x", {allow("http://a.test")})},
                               {"/other", response("x", {allow("http://b.test")})},
                               {"/twice", response("x", {allow("*"), allow("*")})},
                               {"/redirect", redirect("/any")}});
  TestNetwork network;
  const TestPage page = network.open_page("http://a.test/");
  CHECK(page.fetch(server.url("/any"), cors).outcome() == "x");
  CHECK(page.fetch(server.url("/page"), cors).outcome() == "x");
  CHECK_THAT(server.requests().back(), Contains("\r\nOrigin: http://a.test\r\n"));
  for (const char* path : {"/none", "/other", "/twice", "/redirect"}) {
    const Reply& reply = page.fetch(server.url(path), cors);
    CHECK_THAT(reply.error, Contains("blocked by CORS"));
    CHECK(!reply.head);
  }
  CHECK(network.open_page(server.url()).fetch(server.url("/none"), cors).outcome() == "x");
  CHECK_THAT(server.requests().back(), !Contains("Origin:"));
}

TEST_CASE("a CORS request that another origin sends back home no longer counts as the page's") {
  const ScriptedServer home({{"/", response("private")}});
  const ScriptedServer other({{"/", redirect(home.url(), {allow("*")})}});
  TestNetwork network;
  CHECK_THAT(network.open_page(home.url()).fetch(other.url(), cors).error, Contains("blocked by CORS"));
  CHECK_THAT(home.requests().at(0), Contains("\r\nOrigin: null\r\n"));
}

TEST_CASE("another site's HTML and JSON never reach a renderer without CORS") {
  const ScriptedServer server({{"/html", response("secret", {"Content-Type: text/html; charset=utf-8"})},
                               {"/json", response("[1]", {"Content-Type: application/json"})},
                               {"/unlabelled", response("<html>secret")},
                               {"/script", response("run()", {"Content-Type: text/javascript"})},
                               {"/unlabelled-script", response("run()")}});
  TestNetwork network;
  const TestPage page = network.open_page("http://a.test/");
  for (const char* path : {"/html", "/json", "/unlabelled"}) {
    const Reply& reply = page.fetch(server.url(path, "b.test"));
    CHECK_THAT(reply.error, Contains("only through CORS"));
    CHECK((!reply.head && reply.body.empty()));
    CHECK(page.fetch(server.url(path, "www.a.test")).error.empty());
  }
  CHECK(page.fetch(server.url("/script", "b.test")).outcome() == "run()");
  CHECK(page.fetch(server.url("/unlabelled-script", "b.test")).outcome() == "run()");
}

TEST_CASE("a renderer gets no cookies, and from another origin only safe or exposed headers") {
  const ScriptedServer server({{"/", response("", {"Set-Cookie: a=b", "X-Open: 1", "X-Closed: 2", allow("*"),
                                                   "Access-Control-Expose-Headers: x-open, set-cookie"})}});
  TestNetwork network;
  const TestPage page = network.open_page("http://a.test/");
  CHECK(page.fetch(server.url(), cors).header_names() == "Content-Length X-Open");
  CHECK(page.fetch(server.url(), no_cors).header_names() == "Content-Length");
  CHECK_THAT(network.open_page(server.url()).fetch(server.url()).header_names(),
             Contains("X-Closed") && !Contains("Set-Cookie"));
}

TEST_CASE("only a local file may load local files, and not as modules") {
  const TemporaryFolder folder;
  const std::string url = must(file_url_from_path(folder.write("a.js", "run()"))).href();
  TestNetwork network;
  const TestPage local = network.open_page(url);
  CHECK(local.fetch(url, no_cors).outcome() == "run()");
  CHECK(local.fetch(url, same_origin).outcome() == "run()");
  CHECK_THAT(local.fetch(url, cors).error, Contains("--root"));
  for (const char* page : {"http://a.test/", "data:,"}) {
    CHECK(network.open_page(page).fetch(url).outcome() ==
          "error: only a page that is a local file may load file: URLs");
  }
  CHECK(network.violations().empty());
}

}  // namespace
}  // namespace bulkhead::test
