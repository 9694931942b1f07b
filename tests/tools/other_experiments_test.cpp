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
    CHECK(median(results, cell, "cpu_ms") > 0);
  }
  CHECK(median(results, 1, "threads") > median(results, 0, "threads"));
  CHECK_THAT(folder.read("out/results.csv"), Catch::Contains("\nthread-pool,off,1,2,6,2,30,1,1,ok,"));
}

TEST_CASE_METHOD(ExperimentFixture,
                 "the event-loop experiment runs the job in each way, with keys that the page sees") {
  const boost::json::value results = results_of("event-loop", {"--primes-below=100000", "--repeat=1"});
  REQUIRE(results.at("cells").as_array().size() == 5);
  double frames = 0;  // One short job may fall between two frames.
  for (int cell = 0; cell < 5; ++cell) {
    CHECK(median(results, cell, "total_ms") > 0);
    CHECK(median(results, cell, "input_delay_ms") > 0);
    frames += median(results, cell, "frames_presented");
  }
  CHECK(frames > 0);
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
