#include <atomic>

#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {
namespace {

// Only the tests of a stall leave anything to the clock.
const NetworkOptions kPipelining = {.pipelines = true, .pipeline_timeout = 2 * kTestPatience};

void echo_paths(Peer& peer) {
  for (std::string path = peer.next_path(); !path.empty(); path = peer.next_path()) {
    peer.send(response(path));
  }
}

// Its first connection shows that it keeps alive, takes three requests at once, and goes on with `then`.
ScriptedServer::Script after_three_requests(const ScriptedServer::Script& then) {
  return [then](Peer& peer) {
    if (peer.number() > 1) return echo_paths(peer);
    peer.send(response(peer.next_path()));
    for (int count = 0; count < 3; ++count) {
      peer.next_path();
    }
    then(peer);
  };
}

struct ThreeRequests {
  ThreeRequests(TestNetwork& network, const ScriptedServer& server) : page(network.open_page(server.url())) {
    REQUIRE(page.fetch(server.url("/first")).outcome() == "/first");
    ids = {page.start(server.url("/a")), page.start(server.url("/b")), page.start(server.url("/c"))};
  }

  std::string outcome(std::size_t index) const { return page.channel.finish(ids[index]).outcome(); }
  std::string outcomes() const { return outcome(0) + outcome(1) + outcome(2); }

  TestPage page;
  std::vector<RequestId> ids;
};

TEST_CASE("pipelined requests share a connection, and responses that arrive together are told apart") {
  const ScriptedServer server(after_three_requests([](Peer& peer) {
    peer.send(response("/a") + "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n/b\r\n0\r\n\r\n" +
              response("/c"));
    echo_paths(peer);
  }));
  NetworkOptions options = kPipelining;
  options.model = GENERATE(NetworkModelKind::event_loop, NetworkModelKind::thread_pool);
  TestNetwork network(options);
  CHECK(ThreeRequests(network, server).outcomes() == "/a/b/c");
  CHECK(server.connections_opened() == 1);
}

TEST_CASE("nothing is pipelined unless it is on, the server has shown HTTP/1.1, and the method is GET") {
  const auto [pipelines, version, method] = GENERATE(table<bool, std::string, std::string>(
      {{false, "1.1", "GET"}, {true, "1.0", "GET"}, {true, "1.1", "POST"}}));
  const ScriptedServer server(
      {{"/", "HTTP/" + version + " 200 OK\r\nConnection: keep-alive\r\nContent-Length: 2\r\n\r\nok"}});
  TestNetwork network({.pipelines = pipelines, .pipeline_timeout = kPipelining.pipeline_timeout});
  const TestPage page = network.open_page(server.url());
  CHECK(page.fetch(server.url()).outcome() == "ok");
  page.start(server.url("/stalls"));
  page.channel.start(page.document, {.url = must(Url::parse(server.url("/stalls"))), .method = method});
  network.run_until([&] { return server.requests().size() == 3; });
  CHECK(server.connections_opened() == 2);
}

TEST_CASE("when a server breaks a pipeline its requests are sent again") {
  const std::string after_first = GENERATE("", "garbage\r\n", "HTTP/1.1 200 OK\r\nContent-", "silence");
  const ScriptedServer server(after_three_requests([&](Peer& peer) {
    peer.send(response("/a"));
    if (after_first != "silence") peer.send(after_first);
    if (after_first == "silence") peer.next_path();
  }));
  NetworkOptions options = kPipelining;
  if (after_first == "silence") options.pipeline_timeout = std::chrono::milliseconds(300);
  TestNetwork network(options);
  CHECK(ThreeRequests(network, server).outcomes() == "/a/b/c");
  CHECK(server.connections_opened() > 1);
}

TEST_CASE("a server that broke one pipeline is given a connection for each request") {
  std::atomic<int> waiting = 0;
  const ScriptedServer::Script first =
      after_three_requests([](Peer& peer) { peer.send(response("/a") + "junk"); });
  const ScriptedServer server([&](Peer& peer) {
    if (peer.number() == 1) return first(peer);
    // Neither is answered until both have come, which they cannot do on one connection.
    for (std::string path = peer.next_path(); !path.empty(); path = peer.next_path()) {
      if (path == "/pair" && ++waiting < 2 && !wait_until([&] { return waiting == 2; })) return;
      peer.send(response(path));
    }
  });
  TestNetwork network(kPipelining);
  const ThreeRequests three(network, server);
  CHECK(three.outcomes() == "/a/b/c");
  for (const RequestId request :
       {three.page.start(server.url("/pair")), three.page.start(server.url("/pair"))}) {
    CHECK(three.page.channel.finish(request).outcome() == "/pair");
  }
}

TEST_CASE("a slow response does not hold up those behind it for long") {
  const ScriptedServer server(after_three_requests([](Peer& peer) { peer.next_path(); }));
  TestNetwork network({.pipelines = true, .pipeline_timeout = std::chrono::milliseconds(50)});
  const ThreeRequests three(network, server);
  CHECK(three.outcome(1) + three.outcome(2) == "/b/c");
  CHECK(!three.page.channel.reply(three.ids[0]).is_finished);
}

TEST_CASE("the response to a cancelled request is never taken for that of the next") {
  std::atomic<bool> is_cancelled = false;
  const ScriptedServer server(after_three_requests([&](Peer& peer) {
    if (wait_until([&] { return is_cancelled.load(); }))
      peer.send(response("/a") + response("/b") + response("/c"));
    echo_paths(peer);
  }));
  TestNetwork network(kPipelining);
  const ThreeRequests three(network, server);
  network.run_until([&] { return server.requests().size() == 4; });
  const std::size_t cancelled = GENERATE(0, 1, 2);
  three.page.channel.send(msg::CancelRequest{three.ids[cancelled]});
  CHECK(three.page.fetch("data:,").is_finished);
  is_cancelled = true;

  const std::vector<std::string> paths = {"/a", "/b", "/c"};
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (index != cancelled) CHECK(three.outcome(index) == paths[index]);
  }
  CHECK(three.page.fetch(server.url("/d")).outcome() == "/d");
}

}  // namespace
}  // namespace bulkhead::test
