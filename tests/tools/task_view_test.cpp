#include "tools/task-manager/view/task_view.h"

#include <boost/json/value.hpp>
#include <fmt/core.h>

#include "tests/support/runner/catch.h"

namespace bulkhead::task_manager {
namespace {

// Process N is on site N, has N MiB, and has used N times `cpu_ms`.
boost::json::object listing_of(int processes, int cpu_ms = 0, const std::string& title = "Title") {
  boost::json::array listed;
  for (int number = 1; number <= processes; ++number) {
    const std::string site = fmt::format("http://site{:04}.test", number);
    const boost::json::object frame{
        {"tab", number}, {"main", true}, {"url", site + "/"}, {"title", title}, {"reason", "it had to"}};
    const boost::json::object thread{{"tid", 50'000 + number}, {"name", "raster-1"}, {"cpu_ms", 0}};
    listed.push_back(boost::json::object{{"pid", number},
                                         {"type", "renderer"},
                                         {"site", site},
                                         {"state", "running"},
                                         {"frames", boost::json::array{frame}},
                                         {"threads", boost::json::array{thread}},
                                         {"pss_kib", 1024 * number},
                                         {"cpu_ms", cpu_ms * number},
                                         {"network_bytes", 100 * cpu_ms},
                                         {"ipc_messages", 3 * cpu_ms}});
  }
  return {{"processes", listed},
          {"process_model", "site"},
          {"renderer_process_limit", 7},
          {"over_limit", "share"}};
}

std::string screen_after(TaskView& view, const std::vector<std::string_view>& keys) {
  view.draw(130, 20);
  for (const std::string_view key : keys) {
    view.press(key);
  }
  return plain_text(view.draw(130, 20));
}

}  // namespace

TEST_CASE("the task manager's rates are the change between two listings") {
  TaskTable table;
  table.update(listing_of(2, 1000), TimePoint());
  table.update(listing_of(2, 1500), TimePoint() + std::chrono::seconds(2));
  const Process& second = table.snapshot().processes[1];
  CHECK(second.cpu_percent == Approx(50));
  CHECK(second.network_bytes_per_second == Approx(25'000));
  CHECK(second.ipc_messages_per_second == Approx(750));
  CHECK(second.cpu_history == std::vector<double>{0, 50});
}

TEST_CASE("a thousand processes can be sorted, scrolled, filtered and expanded") {
  TaskView view;
  view.update(listing_of(1000), TimePoint());
  CHECK_THAT(screen_after(view, {}), Catch::Contains("Total PSS 500500.0 MiB") &&
                                         Catch::Contains("site0001") && !Catch::Contains("raster"));
  CHECK_THAT(screen_after(view, {"End"}), Catch::Contains("Why here: it had to. http://site1000.test/"));
  CHECK_THAT(screen_after(view, {"M"}), Catch::Contains("locked to http://site1000.test"));
  CHECK_THAT(screen_after(view, {"I"}), Catch::Contains("locked to http://site0001.test"));
  CHECK_THAT(
      screen_after(view, {"/", "S", "i", "t", "e", "0", "7", "7", "7", "é", "Backspace", "Enter", "Home",
                          "ArrowRight"}),
      Catch::Contains("site0777") && Catch::Contains("thread raster-1") && !Catch::Contains("site0778"));
  CHECK_THAT(screen_after(view, {"Escape", "*"}), Catch::Contains("site0776") && !Catch::Contains("tab 777"));
}

TEST_CASE("the process that is ended is the one that was asked about, even if the rows move") {
  TaskView view;
  view.update(listing_of(3), TimePoint());
  CHECK_THAT(screen_after(view, {"End", "k"}), Catch::Contains("End process 3?"));
  view.update(listing_of(2), TimePoint() + std::chrono::seconds(1));
  view.draw(80, 24);
  CHECK(view.press("y").end_process == 3);
  view.press("k");
  CHECK_FALSE(view.press("Enter").end_process);
}

TEST_CASE("the task manager fits every size of screen, and a title stays text") {
  TaskView view;
  view.update(listing_of(5, 0, "\x1b[2J\n\xe2\x80\xae日本語日本語"), TimePoint());
  for (const int height : {0, 1, 2, 3, 11, 12, 40}) {
    for (int width = 0; width < 135; ++width) {
      const Screen screen = view.draw(width, height);
      CAPTURE(width, height);
      REQUIRE(std::ssize(screen) <= height);
      REQUIRE(std::ranges::all_of(screen, [&](const Line& line) { return width_of(line) <= width; }));
    }
  }
  CHECK_THAT(plain_text(view.draw(200, 20)), Catch::Contains("\\x1b[2J \\u202e日本語"));
  CHECK(width_of("日本e\u0301") == 5);
}

}  // namespace bulkhead::task_manager
