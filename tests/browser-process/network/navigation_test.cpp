#include <array>
#include <atomic>

#include "common/url/file_url.h"
#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {
namespace {

using Catch::Contains;
using Catch::EndsWith;

TEST_CASE("a navigation reports its response, and its document then reads the body once") {
  const ScriptedServer server(
      {{"/a%20b?q", response("<p>gone", {"Content-Type: text/html; charset=gbk"}, 404)}});
  TestNetwork network;
  const std::string url = server.url("/a b?q#f", "user:secret@a.localhost");
  const TestNavigation navigation = network.navigate(url);
  CHECK(must(navigation.response).status == 404);
  CHECK(navigation.response->content_type == "text/html;charset=gbk");
  CHECK_THAT(
      server.requests().at(0),
      Catch::StartsWith(fmt::format("GET /a%20b?q HTTP/1.1\r\nHost: a.localhost:{}\r\n", server.port())));

  const TestPage page = network.open_page(url, navigation.id);
  CHECK(page.channel.finish(page.channel.start_reading_body(page.document)).outcome() == "<p>gone");
  CHECK(page.channel.finish(page.channel.start_reading_body(page.document)).error ==
        "the document has no response to read");
}

TEST_CASE("redirects are followed and reported, and inherit the fragment") {
  const ScriptedServer last({{"/c", response("end")}});
  const ScriptedServer first({{"/a", redirect("b")}, {"/b", redirect(last.url("/c#own", "b.test"))}});
  TestNetwork network;
  const TestNavigation navigation = network.navigate(first.url("/a#f"));
  CHECK(navigation.redirects == std::vector{first.url("/b#f"), last.url("/c#own", "b.test")});
  CHECK(must(navigation.response).url.href() == navigation.redirects.back());
  CHECK(first.connections_opened() == 1);
}

TEST_CASE("a redirect that loops, leaves HTTP or is invalid is an error") {
  const ScriptedServer server({{"/loop", redirect("/loop")},
                               {"/file", redirect("file:///example.txt")},
                               {"/data", redirect("data:,x")},
                               {"/invalid", redirect("http://")},
                               {"/two", redirect("/a", {"Location: /b"})},
                               {"/nowhere", response("stay", {}, 302)}});
  TestNetwork network;
  CHECK(network.load(server.url("/loop")) == "error: too many redirects (more than 20)");
  CHECK(server.requests().size() == 21);
  CHECK(network.load(server.url("/file")) == "error: a redirect to a file: URL is not allowed");
  CHECK(network.load(server.url("/data")) == "error: a redirect to a data: URL is not allowed");
  CHECK(network.load(server.url("/invalid")) == "error: a redirect leads to an invalid URL: it has no host");
  CHECK_THAT(network.load(server.url("/two")), Catch::EndsWith("(it has Location headers that differ)"));
  CHECK(network.load(server.url("/nowhere")) == "stay");
}

TEST_CASE("a response with no type is judged by its first bytes, which are kept") {
  const ScriptedServer server({{"/html", response("\n<SCRIPT>1</script>")},
                               {"/text", response("<x>")},
                               {"/xml", response("<?xml version='1.0'?><x/>")},
                               {"/binary", response("\x01\x02")},
                               {"/nosniff", response("<p>", {"X-Content-Type-Options: nosniff"})}});
  TestNetwork network;
  const auto type_of = [&](std::string_view path) {
    return must(network.navigate(server.url(path)).response).content_type;
  };
  CHECK(type_of("/html") == "text/html");
  CHECK(type_of("/xml") == "text/xml");
  CHECK(type_of("/text") == "text/plain");
  CHECK(type_of("/binary") == "application/octet-stream");
  CHECK(type_of("/nosniff") == "text/plain");
  CHECK(network.load(server.url("/text")) == "<x>");
}

TEST_CASE("a typed response is reported before its body, and each piece of the body as it arrives") {
  std::array<std::atomic<bool>, 2> may_send{};
  const ScriptedServer server([&](Peer& peer) {
    peer.next_path();
    peer.send("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 100\r\n\r\n");
    for (const std::atomic<bool>& turn : may_send) {
      if (wait_until([&] { return turn.load(); })) peer.send("<p>");
    }
    peer.next_path();
  });
  TestNetwork network;
  const TestPage page = network.open_page(server.url(), network.navigate(server.url()).id);
  const RequestId request = page.channel.start_reading_body(page.document);
  may_send[0] = true;
  network.run_until([&] { return page.channel.reply(request).body == "<p>"; });
  may_send[1] = true;
  network.run_until([&] { return page.channel.reply(request).body == "<p><p>"; });
  CHECK_FALSE(page.channel.reply(request).is_finished);
}

TEST_CASE("cancelling a navigation closes its connection, and no callback follows") {
  const ScriptedServer server(
      ScriptedServer::Routes{{"/held", "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"}});
  TestNetwork network;
  bool was_answered = false;
  const NavigationId unanswered{1000};
  network.service().start_navigation(unanswered, must(Url::parse(server.url("/never"))),
                                     {.on_response = [&](const auto& /*response*/) { was_answered = true; }});
  network.run_until([&] { return server.requests().size() == 1; });
  network.service().cancel_navigation(unanswered);
  network.service().cancel_navigation(network.navigate(server.url("/held")).id);
  network.run_until([&] { return server.connections_closed() == 2; });
  CHECK(!was_answered);
}

TEST_CASE("a server that cannot be reached is named, with the reason") {
  const LoopbackPort closed;
  TestNetwork network({}, fmt::format("MAP moved.test 127.0.0.1:{}", closed.number()));
  CHECK(network.load(closed.url()) ==
        fmt::format("error: connection refused by 127.0.0.1:{}", closed.number()));
  CHECK(network.load("http://moved.test/") ==
        fmt::format("error: connection refused by moved.test:80 (mapped to 127.0.0.1:{})", closed.number()));
  CHECK(network.load("http://a.invalid/") ==
        "error: cannot resolve a.invalid: a host resolver rule maps it to ~NOTFOUND");
  CHECK(network.load("http://" + std::string(300, 'a')) == "error: the host name is longer than DNS allows");
  CHECK(network.load("gopher://a.test/") == "error: gopher: URLs are not supported");
}

TEST_CASE("a data URL is its own response") {
  TestNetwork network;
  CHECK(network.load("data:,a%20b?c#d") == "a b?c");
  CHECK(network.load("data:text/html ; BASE64,aG k=") == "hi");
  CHECK(network.load("data:," + std::string(100'000, 'x')) == std::string(100'000, 'x'));
  CHECK(must(network.navigate("data:;charset=gbk;base64,").response).content_type ==
        "text/plain;charset=gbk");
  CHECK(must(network.navigate("data:nonsense,").response).content_type == "text/plain;charset=US-ASCII");
  CHECK_THAT(network.load("data:;base64,a"), EndsWith("is not base64"));
  CHECK_THAT(network.load("data:text/html"), Contains("no comma"));
}

TEST_CASE("a local file is streamed with the type of its extension") {
  const TemporaryFolder folder;
  const std::string text = std::string(300'000, 'x') + "end";
  const std::string url = must(file_url_from_path(folder.write("a #1.html", text))).href();
  TestNetwork network;
  CHECK(must(network.navigate(url).response).content_type == "text/html");
  CHECK((network.load(url + "?query") == text));
  CHECK(network.load(must(file_url_from_path(folder.write("empty", ""))).href()).empty());
  CHECK_THAT(network.load(url + ".missing"), EndsWith("a #1.html.missing: No such file or directory"));
  CHECK(network.load("file://other.test/a") == "error: cannot open a file on another host, other.test");
}

TEST_CASE("a local file that changes while it is read is an error, not a mixture") {
  const TemporaryFolder folder;
  const std::string url = must(file_url_from_path(folder.write("a.html", "before"))).href();
  TestNetwork network;
  const TestPage page = network.open_page(url, network.navigate(url).id);
  folder.write("a.html", "afterwards");
  CHECK_THAT(page.channel.finish(page.channel.start_reading_body(page.document)).error,
             EndsWith("a.html changed while it was being read"));
}

}  // namespace
}  // namespace bulkhead::test
