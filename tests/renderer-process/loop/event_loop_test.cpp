#include "renderer-process/loop/frame_scheduler.h"
#include "tests/renderer-process/loop/test_loop.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::loop {

using namespace std::chrono_literals;

TEST_CASE("tasks run by priority and then by age") {
  TestLoop test;
  test.post(test.noting("background"), Priority::background);
  test.post(test.noting("first"));
  test.post(test.noting("second"));
  test.post(test.noting("continuation"), Priority::user_visible_continuation);
  test.post(test.noting("input"), Priority::input);
  CHECK(test.run() == Log{"input@0", "continuation@0", "first@0", "second@0", "background@0"});
}

TEST_CASE("a task whose priority changes keeps its age") {
  TestLoop test;
  const TaskId oldest = test.post(test.noting("oldest"), Priority::background);
  test.post(test.noting("younger"));
  test.tasks.set_priority(oldest, Priority::user_visible);
  CHECK(test.run() == Log{"oldest@0", "younger@0"});
}

TEST_CASE("microtasks, and those that they add, run before the next task") {
  TestLoop test;
  MicrotaskQueue& microtasks = test.loop.microtasks();
  test.post([&] {
    microtasks.after_checkpoint(test.noting("after"));
    microtasks.add([&] {
      microtasks.add(test.noting("child"));
      microtasks.checkpoint();
      test.note("parent");
    });
  });
  test.post(test.noting("next task"));
  CHECK(test.run() == Log{"parent@0", "child@0", "after@0", "next task@0"});
}

TEST_CASE("ticks go ahead of microtasks but do not interrupt them") {
  TestLoop test;
  MicrotaskQueue& microtasks = test.loop.microtasks();
  test.post([&] {
    microtasks.add([&] { microtasks.add_tick(test.noting("late tick")); });
    microtasks.add(test.noting("microtask"));
    microtasks.add_tick(test.noting("tick"));
  });
  CHECK(test.run() == Log{"tick@0", "microtask@0", "late tick@0"});
}

TEST_CASE("a loop wakes once for a distant timer, and not at all with nothing to do") {
  TestLoop test;
  test.set(Timers::Kind::timeout, 1h, [] {});
  test.run();
  CHECK(test.wake_ups == 1);
}

TEST_CASE("a closed group runs nothing more") {
  TestLoop test;
  test.post([&] {
    test.tasks.close();
    test.post(test.noting("posted after closing"));
    test.note("closed");
  });
  test.post(test.noting("was waiting"));
  CHECK(test.run() == Log{"closed@0"});
  CHECK(test.activity->is_idle());
}

TEST_CASE("a page is busy until its last task has finished") {
  int times_idle = 0;
  const auto page = std::make_shared<Activity>([&] { ++times_idle; });
  const auto worker = std::make_shared<Activity>(page);
  page->watch();
  Activity::Token own = page->hold();
  Activity::Token workers = worker->hold();
  own.reset();
  CHECK(!page->is_idle());
  workers.reset();
  CHECK(page->is_idle());
  CHECK(times_idle == 1);
}

TEST_CASE("an idle period ends at the next timer, or after 50 ms, and its requests wait for the next") {
  TestLoop test;
  std::vector<Duration> remaining;
  std::function<void()> request = [&] {
    test.tasks.post({.source = TaskSource::idle, .steps = [&] {
                       test.note("idle");
                       remaining.push_back(test.loop.idle_deadline() - test.loop.now());
                       if (remaining.size() < 3) request();
                     }});
  };
  request();
  test.post(test.noting("background"), Priority::background);
  test.set(Timers::Kind::timeout, 20ms, test.noting("timer"));
  CHECK(test.run() == Log{"background@0", "idle@0", "timer@20", "idle@20", "idle@70"});
  CHECK(remaining == std::vector<Duration>{20ms, 50ms, 50ms});
}

TEST_CASE("frames come sixty times a second while they are asked for") {
  TestLoop test;
  std::vector<TimePoint> times;
  FrameScheduler frames(test.tasks, [&](TimePoint time) {
    times.push_back(time);
    if (times.size() <= 60) frames.request_frame({});
  });
  frames.request_frame({});
  frames.request_frame({});
  test.run();
  REQUIRE(times.size() == 61);
  CHECK(std::chrono::round<std::chrono::milliseconds>(times.back() - times.front()) == 1s);
}

TEST_CASE("a hidden page gets its frame only once it is shown") {
  TestLoop test;
  FrameScheduler frames(test.tasks, [&](TimePoint /*time*/) { test.note("frame"); });
  frames.set_visible(false);
  frames.request_frame({});
  test.set(Timers::Kind::timeout, 505ms, [&] { frames.set_visible(true); });
  CHECK(test.run() == Log{"frame@516"});
}

TEST_CASE("urgent tasks hold a frame back for at most 100 ms") {
  TestLoop test;
  FrameScheduler frames(test.tasks, [&](TimePoint /*time*/) { test.note("frame"); });
  std::function<void()> hog = [&] {
    test.work_for(10ms);
    if (test.log.empty()) test.post(hog, Priority::user_blocking);
  };
  test.post([&] {
    test.work_for(1ms);
    frames.request_frame({});
    hog();
  });
  CHECK(test.run() == Log{"frame@121"});
}

}  // namespace bulkhead::loop
