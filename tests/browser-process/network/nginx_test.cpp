// HTTPS, keep-alive and pipelining against a real server.
#include <csignal>
#include <regex>

#include "common/file.h"
#include "tests/browser-process/network/every_model.h"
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
  NetworkOptions trusting(NetworkModelKind model = {}) const {
    return {.model = model, .extra_ca_file = folder_.path() / "ca.pem"};
  }
  std::string url(std::string_view host, std::string_view path = "/about") const {
    return fmt::format("https://{}:{}{}", host, port_.number(), path);
  }
  void set_stopped(bool is_stopped) const { ::kill(process_->pid(), is_stopped ? SIGSTOP : SIGCONT); }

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

TEST_CASE("HSTS outlives the browser in its profile, until the host withdraws it") {
  const Nginx nginx;
  const TemporaryFolder profile;
  const auto in_new_browser = [&](const std::string& url) {
    TestNetwork network(nginx.trusting(), {}, {.user_data_dir = profile.path()});
    const TestNavigation navigation = network.navigate(url);
    must(network.storage().finish_saving());
    return must(navigation.response).url.scheme();
  };
  const std::string plain = nginx.url("a.test").replace(0, 5, "http");
  CHECK(in_new_browser(plain) == "http");
  in_new_browser(nginx.url("a.test", "/hsts?max-age=600"));
  CHECK(in_new_browser(plain) == "https");
  in_new_browser(nginx.url("a.test", "/hsts?max-age=0"));
  CHECK(in_new_browser(plain) == "http");
}

TEST_CASE("a large page that nginx compresses and chunks arrives whole") {
  const Nginx nginx;
  std::string text;
  for (int line = 0; line < 200'000; ++line) {
    text += fmt::format("<p>{}\n", line);
  }
  nginx.folder().write("large.html", text);
  TestNetwork network(nginx.trusting(GENERATE(NetworkModelKind::event_loop, NetworkModelKind::thread_pool)));
  const TestPage page = network.open_page(nginx.url("a.test"));
  const Reply& reply = page.fetch(nginx.url("a.test", "/large.html"));
  CHECK((reply.outcome() == text));
  CHECK_THAT(reply.header_names(),
             Catch::Contains("Content-Encoding") && Catch::Contains("Transfer-Encoding"));
}

TEST_CASE("HTTPS works under every model") {
  const Nginx nginx;
  const std::string text(1 << 20, 'x');
  nginx.folder().write("large.txt", text);
  TestNetwork network(nginx.trusting(every_model()));
  CHECK(network.load(nginx.url("a.test")) == "name=a.test request=1");
  CHECK((network.load(nginx.url("a.test", "/large.txt")) == text));
}

// nginx ends each connection after three requests, so it also leaves pipelined ones unanswered.
TEST_CASE("nginx sees pipelined requests only when that is on, and each gets its own response") {
  const Nginx nginx;
  NetworkOptions options =
      nginx.trusting(GENERATE(NetworkModelKind::event_loop, NetworkModelKind::thread_pool));
  options.pipelines = GENERATE(true, false);
  options.max_connections_per_host = 1;
  const auto sees_a_pipeline = [&] {
    TestNetwork network(options);
    const TestPage page = network.open_page(nginx.url("a.test"));
    CHECK(page.fetch(nginx.url("a.test", "/pipe?first")).outcome() == "first .");

    nginx.set_stopped(true);  // So that the requests are all there when it next reads.
    std::vector<RequestId> requests(20);
    for (std::size_t number = 0; number < requests.size(); ++number) {
      requests[number] = page.start(nginx.url("a.test", fmt::format("/pipe?{}", number)));
    }
    CHECK(page.fetch("data:,").is_finished);
    nginx.set_stopped(false);

    int number = 0;
    bool saw_pipeline = false;
    for (const RequestId request : requests) {
      const std::string outcome = page.channel.finish(request).outcome();
      CHECK_THAT(outcome, Catch::StartsWith(fmt::format("{} ", number++)));
      saw_pipeline = saw_pipeline || outcome.ends_with('p');
    }
    return saw_pipeline;
  };
  // It can tell only if a request has arrived before it answers the last, which is up to the scheduler.
  CHECK((options.pipelines ? wait_until(sees_a_pipeline) : !sees_a_pipeline()));
}

TEST_CASE("a certificate from an unknown authority or for another host is refused") {
  const NetworkModelKind model = every_model();
  const Nginx nginx;
  CHECK_THAT(TestNetwork({.model = model}).load(nginx.url("a.test")),
             Catch::StartsWith("error: bad certificate from a.test:") &&
                 Catch::EndsWith("local issuer certificate"));
  TestNetwork network(nginx.trusting(model));
  CHECK_THAT(network.load(nginx.url("b.test")), Catch::EndsWith("hostname mismatch"));
  CHECK_THAT(network.load(nginx.url("server.test")), Catch::EndsWith("hostname mismatch"));
  CHECK(network.load(nginx.url(".test")) == "error: no certificate can be valid for .test");
}

TEST_CASE("HTTPS to a server that speaks plain HTTP is a failed handshake") {
  const ScriptedServer server([](Peer& peer) {
    peer.send(response("plain"));
    peer.next_path();
  });
  CHECK_THAT(TestNetwork({.model = every_model()}).load("https" + server.url().substr(4)),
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
