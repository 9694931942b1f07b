#include "browser-process/network/transport/host_resolver.h"

#include <atomic>
#include <future>

#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

std::string mapped(std::string_view rules, const std::string& host) {
  const Result<HostResolverRules> parsed = HostResolverRules::parse(rules);
  if (!parsed) return parsed.error().message;
  const std::optional<HostAndPort> target = parsed->apply({host, 80});
  return target ? target->serialize() : "not found";
}

// A resolver whose look-ups of names that start with "slow" block until the test ends, or releases them.
struct StalledResolver {
  std::shared_ptr<HostResolver::Request> resolve(const std::string& host) {
    return resolver.resolve(
        host, [this, host](const Result<IpAddresses>& found) { answers.emplace(host, found->front()); });
  }

  TestLoop loop;
  std::promise<void> release;
  std::shared_ptr<std::atomic<std::size_t>> look_ups = std::make_shared<std::atomic<std::size_t>>();
  std::multimap<std::string, std::string> answers;
  HostResolver resolver{loop.io(),
                        [count = look_ups, released = release.get_future().share()](const std::string& host) {
                          ++*count;
                          if (host.starts_with("slow")) released.wait();
                          return Result(IpAddresses{"127.0.0.9"});
                        }};
};

TEST_CASE("the first host resolver rule that matches wins") {
  const std::string_view rules =
      "exclude x.a.test, MAP *.A.test 127.0.0.2:81, MAP b.test:80 [::1], MAP * ~NOTFOUND,";
  CHECK(mapped(rules, "x.a.test") == "x.a.test:80");
  CHECK(mapped(rules, "y.a.test") == "127.0.0.2:81");
  CHECK(mapped(rules, "b.test") == "[::1]:80");
  CHECK(mapped(rules, "a.test") == "not found");
  CHECK(mapped("MAP [::1] localhost", "[::1]") == "localhost:80");
  CHECK(mapped("", "a.test") == "a.test:80");
}

TEST_CASE("a bad host resolver rule is quoted with its fault") {
  CHECK(mapped("MAP a b, MAP c", "") ==
        "bad host resolver rule \"MAP c\": expected MAP PATTERN HOST[:PORT] or EXCLUDE PATTERN");
  CHECK_THAT(mapped("MAP a b:99999", ""), Catch::EndsWith("its port is not a number from 1 to 65535"));
  CHECK_THAT(mapped("MAP a ~NOTFUND", ""), Catch::EndsWith("it maps to an invalid host"));
  CHECK_THAT(mapped("MAP a :80", ""), Catch::EndsWith("it maps to an invalid host"));
}

TEST_CASE("addresses and localhost names need no look-up") {
  StalledResolver names;
  const auto requests = {names.resolve("a.localhost"), names.resolve("localhost."), names.resolve("[::1]")};
  names.loop.run_until([&] { return names.answers.size() == requests.size(); });
  CHECK(names.answers ==
        decltype(names.answers){{"a.localhost", "127.0.0.1"}, {"localhost.", "127.0.0.1"}, {"[::1]", "::1"}});
  CHECK(*names.look_ups == 0);
}

TEST_CASE("the system's resolver gives addresses in numeric form") {
  CHECK(must(look_up_host("127.1")) == IpAddresses{"127.0.0.1"});
}

TEST_CASE("a look-up that hangs delays neither other names nor the resolver's end") {
  StalledResolver names;
  const auto requests = {names.resolve("slow.test"), names.resolve("quick.test")};
  names.loop.run_until([&] { return *names.look_ups == requests.size() && !names.answers.empty(); });
  CHECK(names.answers.begin()->first == "quick.test");
}

TEST_CASE("look-ups are shared and bounded, and one that is no longer wanted never starts") {
  StalledResolver names;
  std::vector requests = {names.resolve("slow0.test")};
  for (std::size_t i = 0; i < HostResolver::kMostLookUps + 2; ++i) {
    requests.push_back(names.resolve(fmt::format("slow{}.test", i)));
  }
  requests.pop_back();
  names.release.set_value();
  names.loop.run_until([&] { return names.answers.size() == requests.size(); });
  CHECK(names.answers.count("slow0.test") == 2);
  CHECK(*names.look_ups == HostResolver::kMostLookUps + 1);
}

}  // namespace
}  // namespace bulkhead::test
