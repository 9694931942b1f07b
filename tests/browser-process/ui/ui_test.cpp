#include <array>

#include "browser-process/ui/observer_list.h"
#include "browser-process/ui/ui_thread.h"
#include "common/durations.h"
#include "common/io_timer.h"
#include "common/pipe.h"
#include "tests/support/runner/catch.h"

namespace bulkhead {

using namespace std::chrono_literals;

TEST_CASE("a duration needs a unit and a sensible size") {
  CHECK(*parse_duration("500ms") == 500ms);
  CHECK(*parse_duration("1.5s") == 1500ms);
  CHECK(*parse_duration("2m") == 120s);
  CHECK(format_duration(*parse_duration("0.25s")) == "250ms");
  for (const char* wrong :
       {"", "30", "s", "-1s", "0s", "1.2.3s", "1e3s", "5 s", "infs", "99999999999999999999h"}) {
    CAPTURE(wrong);
    CHECK_FALSE(parse_duration(wrong));
  }
}

TEST_CASE("an observer that is dropped during an event is not told of it") {
  ObserverList<int> list;
  std::vector<int> heard;
  Subscription second;
  const Subscription first = list.add([&](int) { second.reset(); });
  second = list.add([](int) { FAIL("it was dropped"); });
  const Subscription third = list.add([&](int value) { heard.push_back(value); });
  list.notify(7);
  CHECK(heard == std::vector{7});
}

TEST_CASE("a descriptor is not taken for readable because the one that it replaced was") {
  UiThread ui;
  IoTimer end(ui.io());
  const std::array pipes{*Pipe::create(), *Pipe::create(), *Pipe::create(), *Pipe::create()};
  std::array<std::unique_ptr<ReadWatcher>, 2> watchers;
  const auto replace_both = [&] {
    watchers[0].reset();
    watchers[1].reset();
    for (const int slot : {0, 1}) {
      watchers[slot] = *ReadWatcher::start(ui, pipes[2 + slot].read_end.get(), [] { FAIL("it is empty"); });
    }
    end.start(0s, [&] { ui.stop(); });
  };
  for (const int slot : {0, 1}) {
    watchers[slot] = *ReadWatcher::start(ui, pipes[slot].read_end.get(), replace_both);
    REQUIRE(::write(pipes[slot].write_end.get(), "!", 1) == 1);
  }
  ui.run();
}

TEST_CASE("a timer that is cancelled after it has expired does not fire") {
  UiThread ui;
  IoTimer first(ui.io());
  IoTimer second(ui.io());
  int fired = 0;
  first.start(-2s, [&] {
    ++fired;
    second.cancel();
    ui.post([&] { ui.stop(); });
  });
  second.start(-1s, [&] { ++fired; });
  ui.run();
  CHECK(fired == 1);
}

}  // namespace bulkhead
