#include <algorithm>
#include <atomic>

#include "tests/browser-process/network/every_model.h"
#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {
namespace {

const ScriptedServer::Routes kQuickRoute = {{"/", response("ok")}};

TEST_CASE("requests to one server reuse a connection, and other host names have their own") {
  const ScriptedServer server(kQuickRoute);
  TestNetwork network;
  for (const char* host : {"a.test", "a.test", "b.test", "a.test", "b.test"}) {
    CHECK(network.load(server.url("/", host)) == "ok");
  }
  CHECK(server.connections_opened() == 2);
}

TEST_CASE("six connections to a host carry any number of requests") {
  std::atomic<int> arrived = 0;
  const ScriptedServer server([&](Peer& peer) {
    while (!peer.next_path().empty()) {
      ++arrived;
      if (wait_until([&] { return arrived >= 6; })) peer.send(response("ok"));
    }
  });
  TestNetwork network;
  const TestPage page = network.open_page(server.url());
  std::vector<RequestId> requests(50);
  std::ranges::generate(requests, [&] { return page.start(server.url()); });
  for (const RequestId request : requests) {
    CHECK(page.channel.finish(request).outcome() == "ok");
  }
  CHECK(server.connections_opened() == 6);
}

TEST_CASE("waiting requests take whichever connection is free first") {
  const ScriptedServer server(kQuickRoute);
  TestNetwork network({.max_connections_per_host = 2});
  const TestPage page = network.open_page(server.url());
  const RequestId stalled = page.start(server.url("/stalls"));
  for (const RequestId request :
       {page.start(server.url()), page.start(server.url()), page.start(server.url())}) {
    CHECK(page.channel.finish(request).outcome() == "ok");
  }
  CHECK(!page.channel.reply(stalled).is_finished);
  CHECK(server.connections_opened() == 2);
}

TEST_CASE("at the overall limit requests go in order, and an idle connection makes way") {
  const ScriptedServer server(kQuickRoute);
  TestNetwork network({.max_connections = 1});
  const TestPage page = network.open_page(server.url());
  const RequestId stalled = page.start(server.url("/stalls", "c.test"));
  network.run_until([&] { return server.requests().size() == 1; });
  page.start(server.url("/", "b.test"));
  page.start(server.url("/", "a.test"));
  const RequestId last = page.start(server.url("/", "b.test"));
  CHECK(page.fetch("data:,").is_finished);
  CHECK(server.connections_opened() == 1);

  page.channel.send(msg::CancelRequest{stalled});
  CHECK(page.channel.finish(last).outcome() == "ok");
  CHECK_THAT(server.requests().at(2), Catch::Contains("Host: a.test"));
  CHECK(server.connections_opened() == 4);
}

TEST_CASE("a connection that stays idle is closed") {
  const ScriptedServer server(kQuickRoute);
  TestNetwork network({.idle_timeout = std::chrono::milliseconds(10)});
  CHECK(network.load(server.url()) == "ok");
  network.run_until([&] { return server.connections_closed() == 1; });
  CHECK(network.load(server.url()) == "ok");
}

TEST_CASE("a request is sent again if a reused connection dies before answering, but not after") {
  const std::string last_words = GENERATE("", "HTTP/1.1 200");
  const ScriptedServer server([&](Peer& peer) {
    peer.next_path();
    peer.send(response(std::to_string(peer.number())));
    peer.next_path();
    peer.send(last_words);
  });
  TestNetwork network;
  CHECK(network.load(server.url()) == "1");
  CHECK_THAT(network.load(server.url()),
             Catch::EndsWith(last_words.empty() ? "2" : "its headers were cut short"));
}

TEST_CASE("what a server says on an idle connection is never taken for a response") {
  std::atomic<bool> is_idle = false;
  const ScriptedServer server([&](Peer& peer) {
    peer.next_path();
    peer.send(response("ok"));
    if (wait_until([&] { return is_idle.load(); })) peer.send(response("unasked", {}, 408));
  });
  TestNetwork network;
  CHECK(network.load(server.url()) == "ok");
  is_idle = true;
  network.run_until([&] { return server.connections_closed() == 1; });
  CHECK(network.load(server.url()) == "ok");
}

TEST_CASE("a connection on which more came than was asked for is not reused") {
  const ScriptedServer server({{"/", response("ok") + response("unasked")}});
  TestNetwork network;
  CHECK(network.load(server.url()) == "ok");
  CHECK(network.load(server.url()) == "ok");
}

TEST_CASE("every request that waits for a dead server gets its error") {
  const LoopbackPort closed;
  TestNetwork network({.model = every_model(), .max_connections_per_host = 1});
  const TestPage page = network.open_page(closed.url());
  for (const RequestId request :
       {page.start(closed.url()), page.start(closed.url()), page.start(closed.url())}) {
    CHECK_THAT(page.channel.finish(request).error, Catch::StartsWith("connection refused"));
  }
}

}  // namespace
}  // namespace bulkhead::test
