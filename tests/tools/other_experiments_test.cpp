// Each ordering is set up to hold by seconds, so that a loaded machine cannot turn it round.
#include "tests/tools/experiment_fixture.h"

namespace bulkhead::test {

TEST_CASE_METHOD(ExperimentFixture, "the network experiment counts the connections that each model opens") {
  const boost::json::value results =
      results_of("network", {"--pipelining=off", "--connections=1", "--latencies=2ms", "--resources=6",
                             "--hosts=2", "--stall=30ms", "--repeat=1"});
  // The page's, the stalling server's, and then one for each host or for each script.
  const std::vector<std::pair<std::string, int>> expected{
      {"event-loop", 4}, {"thread-pool", 4}, {"thread-per-request", 8}, {"blocking-select", 8}};
  for (int cell = 0; cell < std::ssize(expected); ++cell) {
    CHECK(text_of(results.at("cells").at(cell).as_object(), "model") == expected[cell].first);
    CHECK(median(results, cell, "connections") == expected[cell].second);
    CHECK(median(results, cell, "load_ms") >= 30);
  }
  CHECK(median(results, 1, "threads") > median(results, 0, "threads"));
  CHECK_THAT(folder.read("out/results.csv"), Catch::Contains("\nthread-pool,off,1,2,6,2,30,1,1,ok,"));
}

TEST_CASE_METHOD(ExperimentFixture, "a stalling server holds up the others under blocking-select alone") {
  constexpr double kStallMs = 6000;
  const boost::json::value results =
      results_of("network", {"--models=event-loop,thread-per-request,blocking-select", "--pipelining=off",
                             "--connections=1", "--latencies=100ms", "--resources=6", "--hosts=1",
                             "--stall=6s", "--repeat=1"});
  CHECK(median(results, 0, "healthy_ms") < kStallMs);
  CHECK(median(results, 1, "healthy_ms") < kStallMs);
  CHECK(median(results, 2, "healthy_ms") >= kStallMs);
}

TEST_CASE_METHOD(ExperimentFixture, "keeping a connection saves a round trip for each request") {
  const boost::json::value results = results_of(
      "network", {"--models=event-loop,thread-per-request", "--pipelining=off", "--connections=1",
                  "--latencies=200ms", "--resources=12", "--hosts=1", "--stall=1ms", "--repeat=1"});
  CHECK(median(results, 0, "healthy_ms") >= 13 * 200);
  CHECK(median(results, 1, "healthy_ms") >= 24 * 200);
  CHECK(median(results, 0, "healthy_ms") < median(results, 1, "healthy_ms"));
}

TEST_CASE_METHOD(ExperimentFixture, "pipelining, or more connections, beats one request at a time") {
  const boost::json::value results = results_of(
      "network", {"--models=event-loop", "--pipelining=off,on", "--connections=1,6", "--latencies=250ms",
                  "--resources=18", "--hosts=1", "--stall=1ms", "--repeat=1"});
  enum Cell { one_at_a_time, six_connections, pipelined };
  CHECK(median(results, one_at_a_time, "healthy_ms") >= 19 * 250);
  CHECK(median(results, six_connections, "healthy_ms") < median(results, one_at_a_time, "healthy_ms"));
  CHECK(median(results, pipelined, "healthy_ms") < median(results, one_at_a_time, "healthy_ms"));
  CHECK(median(results, pipelined, "connections") == median(results, one_at_a_time, "connections"));
}

TEST_CASE_METHOD(ExperimentFixture,
                 "a job blocks input and frames unless it is split into tasks or sent to a worker") {
  const boost::json::value results = results_of("event-loop", {"--primes-below=5000000", "--repeat=1"});
  enum Cell { one_piece, microtasks, timeout, yield, worker };
  for (const Cell blocking : {one_piece, microtasks}) {
    // A key waits for the rest of the job, which is half of it on average.
    CHECK(median(results, blocking, "input_delay_ms") > median(results, blocking, "total_ms") / 4);
    CHECK(median(results, blocking, "long_tasks") >= 1);
    for (const Cell responsive : {timeout, yield, worker}) {
      CAPTURE(blocking, responsive);
      CHECK(median(results, responsive, "input_delay_ms") < median(results, blocking, "input_delay_ms"));
      CHECK(median(results, responsive, "frames_presented") > median(results, blocking, "frames_presented"));
    }
  }
}

TEST_CASE_METHOD(ExperimentFixture, "every listed cell of every experiment is a sweep of that one cell") {
  const auto [name, cells] =
      GENERATE(table<std::string, std::size_t>({{"process-limit", 15}, {"event-loop", 5}, {"network", 32}}));
  const std::string listed = run(name, {"--list-cells"}).out;
  const std::vector<std::string_view> commands = split(listed, "\n");
  REQUIRE(commands.size() == cells);
  const std::string last(commands.back());
  const std::string again = run_program({.argv = {"sh", "-c", last + " --list-cells"}}).out;
  CHECK(split(again, "\n").size() == 1);
  CHECK_THAT(again, Catch::StartsWith(last.substr(0, last.find("--out"))));
}

}  // namespace bulkhead::test
