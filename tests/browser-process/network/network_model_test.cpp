#include <algorithm>
#include <atomic>
#include <filesystem>

#include "common/file.h"
#include "tests/browser-process/network/every_model.h"
#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {
namespace {

std::ptrdiff_t threads_named(std::string_view prefix) {
  return std::ranges::count_if(std::filesystem::directory_iterator("/proc/self/task"), [&](const auto& task) {
    const Result<std::string> name = read_file(task.path() / "comm");
    return name && name->starts_with(prefix) && *name != "network-tests\n";
  });
}

TEST_CASE("each model has its own threads, HTTP version and use of connections") {
  using enum NetworkModelKind;
  const auto [model, pool_threads, request_threads, version] =
      GENERATE(table<NetworkModelKind, int, int, std::string>({{event_loop, 0, 0, "HTTP/1.1"},
                                                               {thread_pool, 4, 0, "HTTP/1.1"},
                                                               {thread_per_request, 0, 3, "HTTP/1.0"},
                                                               {blocking_select, 1, 0, "HTTP/1.0"}}));
  const ScriptedServer server({{"/", response("ok")}});
  TestNetwork network({.model = model});
  const TestPage page = network.open_page(server.url());
  for (int count = 0; count < 3; ++count) {
    page.start(server.url("/stalls"));
  }
  network.run_until([&] { return server.requests().size() == 3; });
  CHECK(wait_until([&, expected = pool_threads] { return threads_named("network-") == expected; }));
  CHECK(wait_until([&, expected = request_threads] { return threads_named("request-") == expected; }));
  CHECK_THAT(server.requests().front(), Catch::StartsWith("GET /stalls " + version));

  CHECK(page.fetch(server.url()).outcome() == "ok");
  CHECK(page.fetch(server.url()).outcome() == "ok");
  if (version == "HTTP/1.0") CHECK(server.connections_opened() == 5);
}

TEST_CASE("every model keeps to the limit on connections") {
  const ScriptedServer server({{"/", response("ok")}});
  TestNetwork network({.model = every_model(), .max_connections_per_host = 1});
  const TestPage page = network.open_page(server.url());
  const RequestId stalled = page.start(server.url("/stalls"));
  const RequestId waiting = page.start(server.url());
  CHECK(page.fetch(server.url("/", "b.test")).outcome() == "ok");
  network.run_until([&] { return server.requests().size() == 2; });
  CHECK(!page.channel.reply(waiting).head);

  page.channel.send(msg::CancelRequest{stalled});
  CHECK(page.channel.finish(waiting).outcome() == "ok");
}

TEST_CASE("a server that stalls within its head holds up other servers only under blocking-select") {
  const NetworkModelKind model = every_model();
  std::atomic<bool> has_stalled = false;
  const ScriptedServer stalling([&](Peer& peer) {
    peer.next_path();
    has_stalled = peer.send("HTTP/1.1 200 OK\r\n");
    peer.next_path();
  });
  const ScriptedServer healthy({{"/", response("ok")}});
  const bool blocks = model == NetworkModelKind::blocking_select;
  NetworkOptions options{.model = model};
  if (blocks) options.silence_timeout = std::chrono::seconds(1);

  TestNetwork network(options);
  const TestPage page = network.open_page(healthy.url());
  const RequestId stalled = page.start(stalling.url());
  network.run_until([&] { return has_stalled.load(); });
  CHECK(page.fetch(healthy.url()).outcome() == "ok");
  CHECK(page.channel.reply(stalled).is_finished == blocks);
}

TEST_CASE("every model hears a server that answers before an upload has ended") {
  const ScriptedServer server([](Peer& peer) {
    peer.next_path();
    peer.send(response("too large", {}, 413));
    peer.next_path();
  });
  TestNetwork network({.model = every_model()});
  const TestPage page = network.open_page(server.url());
  const RequestId request = page.channel.start(
      page.document,
      {.url = must(Url::parse(server.url())), .method = "POST", .body = std::string(1 << 20, 'x')});
  CHECK(page.channel.finish(request).outcome() == "too large");
}

}  // namespace
}  // namespace bulkhead::test
