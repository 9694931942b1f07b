#include "tests/renderer-process/loop/test_loop.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::loop {
namespace {

using namespace std::chrono_literals;
using enum Timers::Kind;

// An interval of 10 ms whose runs take the given times.
Log run_interval(std::unique_ptr<Policy> policy, const std::vector<Duration>& run_times) {
  TestLoop test(std::move(policy));
  const Timers::Handle handle = test.set(interval, 10ms, [&] {
    test.note("tick");
    test.work_for(run_times[test.log.size() - 1]);
    if (test.log.size() == run_times.size()) test.timers.clear(handle);
  });
  return test.run();
}

Log run_nested_timers(std::unique_ptr<Policy> policy, std::size_t depth) {
  TestLoop test(std::move(policy));
  std::function<void()> step = [&] {
    test.note("t");
    if (test.log.size() < depth) test.set(timeout, 0ms, step);
  };
  test.set(timeout, 0ms, step);
  return test.run();
}

}  // namespace

TEST_CASE("timers fire on time, and ties in the order they were set") {
  TestLoop test;
  test.set(timeout, 20ms, test.noting("c"));
  test.set(timeout, 10ms, test.noting("a"));
  test.set(timeout, 10ms, test.noting("b"));
  CHECK(test.run() == Log{"a@10", "b@10", "c@20"});
}

TEST_CASE("an expired timer can still be cleared") {
  TestLoop test;
  Timers::Handle second = 0;
  test.set(timeout, 5ms, [&] { test.timers.clear(second); });
  second = test.set(timeout, 5ms, test.noting("second"));
  test.set(timeout, 5ms, test.noting("third"));
  CHECK(test.run() == Log{"third@5"});
}

TEST_CASE("each loop clamps short delays in its own way") {
  CHECK(run_nested_timers(html_policy(), 8) == Log{"t@0", "t@0", "t@0", "t@0", "t@0", "t@0", "t@4", "t@8"});
  CHECK(run_nested_timers(classic_policy(), 3) == Log{"t@4", "t@8", "t@12"});
  CHECK(run_nested_timers(node_policy(), 8).back() == "t@8");
}

TEST_CASE("only the HTML loop's intervals keep to their beat") {
  const std::vector<Duration> run_times{3ms, 25ms, 3ms, 3ms};
  CHECK(run_interval(html_policy(), run_times) == Log{"tick@10", "tick@20", "tick@45", "tick@50"});
  CHECK(run_interval(node_policy(), run_times) == Log{"tick@10", "tick@20", "tick@45", "tick@55"});
  CHECK(run_interval(classic_policy(), run_times) == Log{"tick@10", "tick@23", "tick@58", "tick@71"});
}

TEST_CASE("a throttled group's timers wake together, once a second, and catch up when it is shown") {
  TestLoop test;
  test.work_for(1ms);
  test.tasks.set_throttled(true);
  test.set(timeout, 300ms, test.noting("b"));
  test.set(timeout, 0ms, test.noting("a"));
  test.set(timeout, 1100ms, test.noting("c"));
  test.post(test.noting("not a timer"));
  test.tasks.post({.delay = 1500ms, .steps = [&] { test.tasks.set_throttled(false); }});
  CHECK(test.run() == Log{"not a timer@1", "a@1000", "b@1000", "c@1501"});
}

TEST_CASE("the classic loop looks at timers only when the queue is empty, the shortest delay first") {
  TestLoop test(classic_policy());
  test.post([&] {
    test.set(timeout, 10ms, test.noting("10 ms, expired first"));
    test.work_for(20ms);
    test.set(timeout, 5ms, [&] { test.set(immediate, {}, test.noting("immediate of 5 ms")); });
    test.set(timeout, 5ms, test.noting("younger 5 ms"));
    test.work_for(20ms);
  });
  test.post([&] { test.post(test.noting("task queued after they expired")); });
  CHECK(test.run() == Log{"task queued after they expired@40", "immediate of 5 ms@40", "younger 5 ms@40",
                          "10 ms, expired first@40"});
}

TEST_CASE("Node's loop runs all due timers, then the immediates that are waiting, then timers again") {
  TestLoop test(node_policy());
  test.post([&] {
    test.set(immediate, {}, [&] {
      test.note("immediate");
      test.set(immediate, {}, test.noting("next round's immediate"));
      test.work_for(5ms);
    });
    test.set(timeout, 0ms, [&] {
      test.set(timeout, 0ms, test.noting("timer's timer"));
      test.set(immediate, {}, test.noting("timer's immediate"));
    });
    test.set(timeout, 0ms, test.noting("timer"));
    test.loop.finish_starting_up();
  });
  CHECK(test.run() ==
        Log{"timer@1", "immediate@1", "timer's immediate@6", "timer's timer@6", "next round's immediate@6"});
}

TEST_CASE("a timer without a ref does not keep the page busy, even when it repeats") {
  TestLoop test;
  const Timers::Handle handle = test.set(interval, 10ms, [] {});
  CHECK(!test.activity->is_idle());
  test.timers.set_keeps_page_busy(handle, false);
  test.loop.run_until(test.loop.now() + 35ms);
  CHECK(test.activity->is_idle());
  CHECK(test.tasks.pending().size() == 1);
}

}  // namespace bulkhead::loop
