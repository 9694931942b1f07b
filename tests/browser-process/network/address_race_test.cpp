#include <arpa/inet.h>
#include <sys/socket.h>

#include <optional>

#include "browser-process/network/models/models.h"
#include "tests/browser-process/network/every_model.h"
#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

// A listener on 127.0.0.2 whose queue is full, so that the kernel drops each attempt to connect to it.
class SilentAddress {
 public:
  explicit SilentAddress(std::uint16_t port) {
    sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK + 1)}};
    const auto* generic = reinterpret_cast<const sockaddr*>(&address);
    REQUIRE(::bind(listener_.get(), generic, sizeof address) == 0);
    REQUIRE(::listen(listener_.get(), 0) == 0);
    REQUIRE(::connect(filler_.get(), generic, sizeof address) == 0);
  }

 private:
  UniqueFd listener_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  UniqueFd filler_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
};

// "connected", or the error.
std::string race(IpAddresses addresses, std::uint16_t port, Duration timeout) {
  TestLoop loop;
  const std::unique_ptr<NetworkModel> model = make_network_model(every_model(), loop.io());
  const std::unique_ptr<Socket> socket = model->make_socket({.name = "the server",
                                                             .addresses = std::move(addresses),
                                                             .port = port,
                                                             .connect_timeout = timeout,
                                                             .silence_timeout = timeout});
  std::optional<std::string> outcome;
  socket->connect([&](const Result<TimePoint>& connected) {
    outcome = connected ? "connected" : connected.error().message;
  });
  loop.run_until([&] { return outcome.has_value(); });
  return *outcome;
}

TEST_CASE("a later address is tried while earlier ones stay silent or refuse") {
  const ScriptedServer server(ScriptedServer::Routes{});
  const SilentAddress silent(server.port());
  IpAddresses addresses(Route::kMostAttempts, "127.0.0.2");
  addresses.insert(addresses.end(), {"127.0.0.3", "127.0.0.1", "127.0.0.2"});
  CHECK(race(addresses, server.port(), std::chrono::hours(1)) == "connected");
}

TEST_CASE("a race whose addresses all stay silent times out") {
  const LoopbackPort port;
  const SilentAddress silent(port.number());
  CHECK(race({"127.0.0.2", "127.0.0.2"}, port.number(), std::chrono::milliseconds(50)) ==
        "timed out connecting to the server");
}

TEST_CASE("IPv6 and IPv4 addresses take turns, starting with the resolver's first") {
  CHECK(interleave_families({"::1", "::2", "::3", "127.0.0.1"}) ==
        IpAddresses{"::1", "127.0.0.1", "::2", "::3"});
  CHECK(interleave_families({"127.0.0.1", "127.0.0.2", "::1"}) ==
        IpAddresses{"127.0.0.1", "::1", "127.0.0.2"});
}

}  // namespace
}  // namespace bulkhead::test
