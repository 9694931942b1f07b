#include <arpa/inet.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <array>
#include <csignal>

#include "common/file.h"
#include "common/process_stats.h"
#include "tests/support/runner/catch.h"
#include "tests/support/test_site.h"
#include "tests/support/waiting.h"
#include "tools/site-server/client/bundled_pages.h"

namespace bulkhead::test {
namespace {

using Catch::Contains;
using Catch::EndsWith;
using Catch::StartsWith;

Result<SiteServer> serve(SiteServerOptions options) {
  options.program = built_program("bulkhead-site-server");
  return SiteServer::start(options);
}

UniqueFd send_to_server(std::uint16_t port, std::string_view requests) {
  UniqueFd socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  REQUIRE(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
  must(write_all(socket.get(), requests));
  ::shutdown(socket.get(), SHUT_WR);
  return socket;
}

// All that the server sends in answer to `requests`, on one connection.
std::string converse(std::uint16_t port, std::string_view requests) {
  const UniqueFd socket = send_to_server(port, requests);
  std::string received;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = ::read(socket.get(), block.data(), block.size())) > 0;) {
    received.append(block.data(), size);
  }
  return received;
}

std::string get(std::uint16_t port, std::string_view target, std::string_view host = "localhost") {
  return converse(port, fmt::format("GET {} HTTP/1.1\r\nHost: {}:{}\r\n\r\n", target, host, port));
}

}  // namespace

TEST_CASE("the site server sends a file with its type, and a folder's index.html") {
  const TestSite site({{"index.html", "home"}, {"a b/index.html", "inner"}, {"app.js", "script"}});
  CHECK_THAT(get(site.port(), "/"), StartsWith("HTTP/1.1 200") && Contains("text/html") && EndsWith("home"));
  CHECK_THAT(get(site.port(), "/app.js?v=1"),
             Contains("Content-Type: text/javascript") && EndsWith("script"));
  CHECK_THAT(get(site.port(), "/a%20b/"), EndsWith("inner"));
  CHECK_THAT(get(site.port(), "/a%20b?q"),
             StartsWith("HTTP/1.1 301") && Contains("Location: ./a%20b/?q\r\n"));
  CHECK_THAT(get(site.port(), "/missing"), StartsWith("HTTP/1.1 404"));
}

TEST_CASE("a slow and stalling site server answers pipelined requests in order, and counts connections") {
  const TemporaryFolder root({{"a.txt", "first"}, {"b.txt", "second"}});
  const SiteServer server = must(serve({.root = root.path(), .latency_ms = 30, .stall_ms = 20}));
  const TimePoint start = SteadyClock().now();
  const std::string answers =
      converse(server.port(), "GET /a.txt HTTP/1.1\r\nHost: a\r\n\r\nGET /b.txt HTTP/1.1\r\nHost: a\r\n\r\n");
  CHECK(to_milliseconds(SteadyClock().now() - start) >= 2 * 30 + 2 * 20);  // A busy machine only adds to it.
  CHECK_THAT(answers, Contains("firstHTTP/1.1 200") && EndsWith("second"));
  get(server.port(), "/a.txt");
  CHECK(server.take_connection_count() == 2);
}

TEST_CASE("the site server answers several requests on one connection") {
  const TestSite site({{"a.txt", "body"}});
  const std::string answers = converse(site.port(),
                                       "HEAD /a.txt HTTP/1.1\r\nHost: a\r\n\r\n"
                                       "POST /a.txt HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\nhi"
                                       "GET /a.txt HTTP/1.1\r\nHost: a\r\n\r\n");
  CHECK_THAT(answers, Contains("Content-Length: 4\r\n\r\nHTTP/1.1 405") && EndsWith("body"));
}

TEST_CASE("the site server answers nonsense with 400 and carries on") {
  const TestSite site({{"a.txt", "body"}});
  CHECK_THAT(converse(site.port(), "nonsense\r\n\r\n"), StartsWith("HTTP/1.1 400"));
  CHECK_THAT(get(site.port(), "a.txt"), StartsWith("HTTP/1.1 400"));
  CHECK_THAT(get(site.port(), "/a.txt"), EndsWith("body"));
}

TEST_CASE("the site server serves nothing but the plain files inside its root") {
  const TemporaryFolder folder({{"root/a.txt", "public"}, {"secret", "x"}, {"root-sibling/secret", "x"}});
  std::filesystem::create_symlink("../secret", folder.path() / "root/outward");
  std::filesystem::create_symlink("a.txt", folder.path() / "root/inward");
  REQUIRE(::mkfifo((folder.path() / "root/fifo").c_str(), 0600) == 0);
  const SiteServer server = must(serve({.root = folder.path() / "root"}));

  CHECK_THAT(get(server.port(), "/inward"), EndsWith("public"));
  const std::vector<std::string> targets{"/../secret",
                                         "/%2e%2e/secret",
                                         "/..%2fsecret",
                                         "/outward",
                                         "/fifo",
                                         "/..%2froot-sibling/secret",
                                         "/a.txt%00.png",
                                         "/" + std::string(5000, 'x'),
                                         "/" + (folder.path() / "secret").string()};
  for (const std::string& target : targets) {
    CAPTURE(target);
    CHECK_THAT(get(server.port(), target), StartsWith("HTTP/1.1 404"));
  }
}

TEST_CASE("the site server can give each host a folder of its own") {
  const TemporaryFolder folder({{"root/a.localhost/index.html", "site a"}, {"index.html", "outside"}});
  const SiteServer server = must(serve({.root = folder.path() / "root", .folder_per_host = true}));
  CHECK_THAT(get(server.port(), "/", "A.localhost"), EndsWith("site a"));
  CHECK_THAT(get(server.port(), "/", "b.localhost"), StartsWith("HTTP/1.1 404"));
  CHECK_THAT(get(server.port(), "/", ".."), StartsWith("HTTP/1.1 4"));
}

TEST_CASE("test controls set the status, the headers and the port") {
  const TestSite site({{"a.html", "port {{port}}"}});
  CHECK_THAT(get(site.port(), "/a.html"), EndsWith(fmt::format("port {}", site.port())));
  CHECK_THAT(get(site.port(), "/a.html?status=302&header=Location:http://b.test/&header=X:%20y"),
             StartsWith("HTTP/1.1 302") && Contains("Location: http://b.test/\r\nX: y\r\n"));
  CHECK_THAT(get(site.port(), "/a.html?header=content-type:text/plain"), !Contains("text/html"));
  CHECK_THAT(get(site.port(), "/a.html?status=204"), StartsWith("HTTP/1.1 204") && EndsWith("\r\n\r\n"));
  for (const char* bad : {"/?status=9", "/?delay=soon", "/?header=X", "/?header=X:a%0d%0aY:b"}) {
    CHECK_THAT(get(site.port(), bad), StartsWith("HTTP/1.1 400"));
  }
}

TEST_CASE("a delayed answer comes late and holds up no other") {
  const TestSite site({{"a.txt", "body"}});
  const UniqueFd stalled = send_to_server(site.port(), "GET /a.txt?delay=600000 HTTP/1.1\r\n\r\n");
  const TimePoint start = SteadyClock().now();
  CHECK_THAT(get(site.port(), "/a.txt?delay=50"), EndsWith("body"));
  CHECK(SteadyClock().now() - start >= std::chrono::milliseconds(50));
}

TEST_CASE("a user's folder is served as it is, whatever the query says") {
  const TemporaryFolder folder({{"a.html", "{{port}}"}});
  const SiteServer server = must(serve({.root = folder.path()}));
  CHECK_THAT(get(server.port(), "/a.html?status=500&delay=600000"),
             StartsWith("HTTP/1.1 200") && EndsWith("{{port}}"));
}

TEST_CASE("the site server says in one line why it cannot start") {
  const TestSite site({{"file", ""}});
  CHECK(serve({.root = "/no/such"}).error().message == "cannot serve /no/such: No such file or directory");
  CHECK_THAT(serve({.root = site.folder().path() / "file"}).error().message, EndsWith("it is not a folder"));

  const ProgramRun run = run_program({.argv = {built_program("bulkhead-site-server"), "--root",
                                               site.folder().path(), fmt::format("--port={}", site.port())}});
  CHECK(run.status == 1);
  CHECK(run.err == fmt::format("cannot listen on port {}: Address already in use\n", site.port()));
}

TEST_CASE("the site server ends with its parent") {
  const TemporaryFolder folder;
  const CapturedOutput output;
  Subprocess parent = must(Subprocess::start({.argv = {"sh", "-c", R"("$0" --root="$1" & wait)",
                                                       built_program("bulkhead-site-server"), folder.path()},
                                              .descriptors = {{STDOUT_FILENO, output.fd()}}}));
  REQUIRE(wait_until([&] { return !output.text().empty(); }));
  const pid_t server = children_of(parent.pid()).at(0);
  parent.signal(SIGKILL);
  CHECK(wait_until([&] { return !is_process_running(server); }));
}

TEST_CASE("every bundled page is there to be served") {
  const BundledPages pages = must(BundledPages::read(built_program("sites")));
  const SiteServer server = must(serve({.root = pages.root, .folder_per_host = true}));
  for (const std::vector<BundledPage>& list : {pages.sites, pages.scenes}) {
    REQUIRE_FALSE(list.empty());
    for (const BundledPage& page : list) {
      CHECK_THAT(get(server.port(), page.path, page.host), StartsWith("HTTP/1.1 200"));
    }
  }
}

}  // namespace bulkhead::test
