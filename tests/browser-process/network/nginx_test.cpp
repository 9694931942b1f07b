// HTTPS and keep-alive against a real server.
#include <regex>

#include "common/file.h"
#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/programs.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {
namespace {

// nginx on loopback, with a certificate for a.test and 127.0.0.1 from a new authority.
class Nginx {
 public:
  Nginx() {
    make_certificate("ca", {});
    make_certificate(
        "server", {"-CA", "ca.pem", "-CAkey", "ca.key", "-addext", "subjectAltName=DNS:a.test,IP:127.0.0.1"});
    const std::string config =
        must(read_file(BULKHEAD_SOURCE_DIR "/tests/browser-process/network/nginx.conf"));
    folder_.write("nginx.conf",
                  std::regex_replace(config, std::regex(":PORT"), fmt::format(":{}", port_.number())));
    process_ = must(Subprocess::start(
        {.argv = {"/usr/sbin/nginx", "-e", "stderr", "-p", folder_.path(), "-c", "nginx.conf"}}));
    // It writes this once it is listening.
    REQUIRE(wait_until([&] { return std::filesystem::exists(folder_.path() / "nginx.pid"); }));
  }

  const TemporaryFolder& folder() const { return folder_; }
  NetworkOptions trusting() const { return {.extra_ca_file = folder_.path() / "ca.pem"}; }
  std::string url(std::string_view host, std::string_view path = "/about") const {
    return fmt::format("https://{}:{}{}", host, port_.number(), path);
  }

 private:
  void make_certificate(const std::string& name, const std::vector<std::string>& extra) {
    std::vector<std::string> argv = {"openssl",  "req",
                                     "-x509",    "-noenc",
                                     "-newkey",  "ec",
                                     "-pkeyopt", "ec_paramgen_curve:P-256",
                                     "-subj",    "/CN=" + name + ".test",
                                     "-keyout",  name + ".key",
                                     "-out",     name + ".pem"};
    argv.insert(argv.end(), extra.begin(), extra.end());
    const ProgramRun run = run_program({.argv = argv, .directory = folder_.path()});
    INFO(run.err);
    REQUIRE(run.status == 0);
  }

  TemporaryFolder folder_;
  LoopbackPort port_;
  std::optional<Subprocess> process_;
};

TEST_CASE("HTTPS names its host, and keeps a connection for as long as nginx does") {
  const Nginx nginx;
  TestNetwork network(nginx.trusting());
  for (const int request : {1, 2, 3, 1}) {
    CHECK(network.load(nginx.url("a.test")) == fmt::format("name=a.test request={}", request));
  }
  CHECK(network.load(nginx.url("127.0.0.1")) == "name= request=1");
}

TEST_CASE("a large page that nginx compresses and chunks arrives whole") {
  const Nginx nginx;
  std::string text;
  for (int line = 0; line < 200'000; ++line) {
    text += fmt::format("<p>{}\n", line);
  }
  nginx.folder().write("large.html", text);
  TestNetwork network(nginx.trusting());
  const TestPage page = network.open_page(nginx.url("a.test"));
  const Reply& reply = page.fetch(nginx.url("a.test", "/large.html"));
  CHECK((reply.outcome() == text));
  CHECK_THAT(reply.header_names(),
             Catch::Contains("Content-Encoding") && Catch::Contains("Transfer-Encoding"));
}

TEST_CASE("a certificate from an unknown authority or for another host is refused") {
  const Nginx nginx;
  CHECK_THAT(TestNetwork().load(nginx.url("a.test")),
             Catch::StartsWith("error: bad certificate from a.test:") &&
                 Catch::EndsWith("local issuer certificate"));
  TestNetwork network(nginx.trusting());
  CHECK_THAT(network.load(nginx.url("b.test")), Catch::EndsWith("hostname mismatch"));
  CHECK_THAT(network.load(nginx.url("server.test")), Catch::EndsWith("hostname mismatch"));
  CHECK(network.load(nginx.url(".test")) == "error: no certificate can be valid for .test");
}

TEST_CASE("HTTPS to a server that speaks plain HTTP is a failed handshake") {
  const ScriptedServer server([](Peer& peer) {
    peer.send(response("plain"));
    peer.next_path();
  });
  CHECK_THAT(TestNetwork().load("https" + server.url().substr(4)),
             Catch::StartsWith("error: TLS handshake with 127.0.0.1:"));
}

TEST_CASE("a bad file of certificates stops the network from starting") {
  const TemporaryFolder folder;
  CHECK_THROWS_WITH(TestNetwork({.extra_ca_file = folder.path() / "missing.pem"}),
                    Catch::EndsWith("missing.pem: No such file or directory"));
  CHECK_THROWS_WITH(TestNetwork({.extra_ca_file = folder.write("text.pem", "hello")}),
                    Catch::StartsWith("cannot read PEM certificates from "));
}

}  // namespace
}  // namespace bulkhead::test
