#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

using Catch::Contains;

const Reply& send_request(const TestPage& page, std::string_view url, msg::Request details) {
  details.url = must(Url::parse(url));
  return page.channel.finish(page.channel.start(page.document, std::move(details)));
}

TEST_CASE("a line break or a forbidden header from a renderer never reaches the wire") {
  const ScriptedServer server({{"/", response("x")}});
  TestNetwork network;
  const TestPage page = network.open_page(server.url());
  for (const msg::Header& header : {msg::Header{"X-A", "1\r\nX-B: 2"}, {"X A", "1"}, {"Cookie", "a=b"}}) {
    CHECK_THAT(send_request(page, server.url(), {.mode = msg::RequestMode::cors, .headers = {header}}).error,
               Contains("may not send"));
  }
  CHECK_THAT(send_request(page, server.url(), {.method = "GET / HTTP/1.1\r\n"}).error, Contains("method"));
  CHECK(server.requests().empty());
}

TEST_CASE("nothing of an opaque response enters the renderer") {
  const ScriptedServer server({{"/", response("secret")}});
  TestNetwork network;
  const Reply reply = send_request(network.open_page("http://a.test/"), server.url(),
                                   {.destination = msg::Destination::data});
  CHECK(reply.outcome().empty());
  CHECK((reply.head->status == 0 && reply.head->headers.empty()));
}

TEST_CASE("each top-level site has a cache of its own") {
  const ScriptedServer server({{"/", response("run()", {"Cache-Control: max-age=600"})}});
  TestNetwork network;
  CHECK(network.open_page("http://a.test/").fetch(server.url()).outcome() == "run()");
  CHECK(network.open_page("http://www.a.test/").fetch(server.url()).outcome() == "run()");
  CHECK(server.requests().size() == 1);
  CHECK(network.open_page("http://b.test/").fetch(server.url()).outcome() == "run()");
  CHECK(server.requests().size() == 2);
}

TEST_CASE("a stale response is used again once its server says that it has not changed") {
  const ScriptedServer server([](Peer& peer) {
    peer.next_path();
    peer.send(response("kept", {"ETag: \"1\""}));
    peer.next_path();
    peer.send(response("", {"Cache-Control: max-age=600"}, 304));
    peer.next_path();
  });
  TestNetwork network;
  const TestPage page = network.open_page(server.url());
  for (int i = 0; i < 3; ++i) {
    CHECK(page.fetch(server.url()).outcome() == "kept");
  }
  REQUIRE(server.requests().size() == 2);
  CHECK_THAT(server.requests().back(), Contains("\r\nIf-None-Match: \"1\"\r\n"));
}

TEST_CASE("a full cache drops what was used longest ago") {
  const std::string cacheable = response(std::string(1000, 'x'), {"Cache-Control: max-age=600"});
  const ScriptedServer server([&](Peer& peer) {
    while (!peer.next_path().empty()) {
      peer.send(cacheable);
    }
  });
  TestNetwork network({.cache_bytes = 10'000});
  const TestPage page = network.open_page(server.url());
  for (int i = 0; i < 20; ++i) {
    page.fetch(server.url("/often"));
    page.fetch(server.url(fmt::format("/{}", i)));
  }
  CHECK(server.requests().size() == 21);
  page.fetch(server.url("/0"));
  CHECK(server.requests().size() == 22);
}

}  // namespace
}  // namespace bulkhead::test
