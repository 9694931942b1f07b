#include "browser-process/network/renderer_client.h"

#include <algorithm>
#include <ranges>

#include "tests/browser-process/network/every_model.h"
#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

TEST_CASE("revoking a token ends its requests with an error, and is no violation") {
  const ScriptedServer server(ScriptedServer::Routes{});
  TestNetwork network;
  const TestPage page = network.open_page(server.url());
  const RequestId open = page.start(server.url());
  network.run_until([&] { return server.requests().size() == 1; });
  network.service().revoke_document(page.document);
  CHECK(page.channel.finish(open).error == "the document that made the request has gone");
  CHECK(page.fetch("data:,x").error == "the document that made the request has gone");
  network.run_until([&] { return server.connections_closed() == 1; });
  CHECK(network.violations().empty());
}

TEST_CASE("a renderer that uses another's token is cut off, and the other goes on") {
  TestNetwork network;
  const TestPage victim = network.open_page("data:,secret", network.navigate("data:,secret").id);
  const TestPage thief = network.open_page("http://b.test/");
  const RequestId request = GENERATE(true, false) ? thief.channel.start_reading_body(victim.document)
                                                  : thief.channel.start(victim.document, "data:,x");
  network.run_until([&] { return thief.channel.is_closed() && !network.violations().empty(); });
  CHECK(network.violations().at(thief.renderer) == "it made a request with another process's document token");
  CHECK(!thief.channel.reply(request).head);
  CHECK(victim.channel.finish(victim.channel.start_reading_body(victim.document)).outcome() == "secret");
}

TEST_CASE("a renderer that reuses an open request's id is cut off") {
  const ScriptedServer server(ScriptedServer::Routes{});
  TestNetwork network;
  const TestPage page = network.open_page(server.url());
  page.channel.send(msg::ReadNavigationBody{page.start(server.url()), page.document});
  network.run_until([&] { return !network.violations().empty(); });
  CHECK(network.violations().at(page.renderer) == "it used the id of an open request for another");
}

TEST_CASE("removing a renderer closes its channel and its connections") {
  const ScriptedServer server(ScriptedServer::Routes{});
  TestNetwork network;
  const TestPage page = network.open_page(server.url());
  page.start(server.url());
  network.run_until([&] { return server.requests().size() == 1; });
  network.service().remove_renderer(page.renderer);
  network.service().revoke_document(page.document);
  network.run_until([&] { return page.channel.is_closed() && server.connections_closed() == 1; });
  CHECK(network.violations().empty());
}

TEST_CASE("requests beyond a renderer's limits fail, and harm neither it nor others") {
  const ScriptedServer server(ScriptedServer::Routes{});
  TestNetwork network;
  const TestPage page = network.open_page(server.url());
  const bool has_bodies = GENERATE(false, true);
  const msg::Request details{.url = must(Url::parse(server.url())),
                             .method = "POST",
                             .body = std::string(has_bodies ? msg::kLargestRequestBody : 0, 'x')};
  std::vector<RequestId> open(has_bodies ? RendererClient::kMostRequestBytes / msg::kLargestRequestBody
                                         : msg::kMostOpenRequests);
  std::ranges::generate(open, [&] { return page.channel.start(page.document, details); });

  CHECK_THAT(page.fetch("data:,x").error, Catch::StartsWith("too many requests at once"));
  CHECK(network.open_page(server.url()).fetch("data:,x").outcome() == "x");

  // One cancellation makes room for one request, which then waits its turn behind the rest.
  page.channel.send(msg::CancelRequest{open.back()});
  open.pop_back();
  const RequestId admitted = page.start("data:,x");
  for (const RequestId request : std::views::reverse(open)) {
    page.channel.send(msg::CancelRequest{request});
  }
  CHECK(page.channel.finish(admitted).outcome() == "x");
  CHECK(network.violations().empty());
}

TEST_CASE("images beyond those that may run at once wait their turn, and none is lost") {
  TestNetwork network;
  const TestPage page = network.open_page("http://a.test/");
  const msg::Request image{.url = must(Url::parse("data:,x")), .destination = msg::Destination::image};
  std::vector<RequestId> images(RequestScheduler::kMostRunningAtLowPriority + 900);
  std::ranges::generate(images, [&] { return page.channel.start(page.document, image); });
  CHECK(std::ranges::all_of(images, [&](RequestId id) { return page.channel.finish(id).outcome() == "x"; }));
}

TEST_CASE("a script gets the next connection, ahead of all the images that were asked for before it") {
  const ScriptedServer server({{"/script", response("ran")}, {"/icon", response("icon")}});
  TestNetwork network({.max_connections_per_host = 1});
  const TestPage page = network.open_page(server.url());
  const RequestId unanswered = page.start(server.url());
  network.run_until([&] { return server.requests().size() == 1; });
  const msg::Request image{.url = must(Url::parse(server.url("/icon"))),
                           .destination = msg::Destination::image};
  for (std::size_t count = 0; count < RequestScheduler::kMostRunningAtLowPriority + 10; ++count) {
    page.channel.start(page.document, image);
  }
  const RequestId script = page.start(server.url("/script"));
  page.channel.send(msg::CancelRequest{unanswered});

  CHECK(page.channel.finish(script).outcome() == "ran");
  CHECK_THAT(server.requests().at(1), Catch::StartsWith("GET /script "));
}

TEST_CASE("a renderer that stops reading stops the download, and loses nothing") {
  const std::string body(std::size_t{16} << 20, 'x');
  const std::string wire = response(body);
  const ScriptedServer server({{"/", wire}});
  TestNetwork network({.model = every_model()});
  const TestPage page = network.open_page(server.url());
  page.channel.set_paused(true);
  const RequestId request = page.start(server.url());
  network.run_until([&] { return network.traffic(page.renderer).network_bytes > 0; });

  // Without back-pressure, the first download would have finished by the time that this one does.
  CHECK(network.load(server.url()).size() == body.size());
  CHECK(network.traffic(page.renderer).network_bytes < 4 * ipc::kStreamQueueBytes);

  page.channel.set_paused(false);
  CHECK((page.channel.finish(request).outcome() == body));
  CHECK(network.traffic(page.renderer).network_bytes == wire.size());
}

TEST_CASE("a worker's channel works while the main thread's is stalled, and its messages are counted") {
  TestNetwork network;
  const TestPage page = network.open_page("http://a.test/");
  TestChannel worker(network, must(page.channel.open_worker_channel()));
  page.channel.set_paused(true);
  CHECK(worker.finish(worker.start(page.document, "data:,x")).outcome() == "x");
  CHECK(network.traffic(page.renderer).ipc_messages == 2 + 4);
}

TEST_CASE("a renderer has a bounded number of worker channels, and closing one makes room") {
  TestNetwork network;
  const TestPage page = network.open_page("http://a.test/");
  std::vector<ipc::Endpoint> open(RendererClient::kMostWorkerChannels);
  std::ranges::generate(open, [&] { return must(page.channel.open_worker_channel()); });
  const Result<ipc::Endpoint> refused = page.channel.open_worker_channel();
  REQUIRE(!refused);
  CHECK_THAT(refused.error().message, Catch::StartsWith("too many workers"));
  open.pop_back();
  network.run_until([&] { return static_cast<bool>(page.channel.open_worker_channel()); });
  CHECK(network.violations().empty());
}

}  // namespace
}  // namespace bulkhead::test
