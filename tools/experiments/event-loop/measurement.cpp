#include "tools/experiments/event-loop/measurement.h"

#include <algorithm>
#include <thread>

#include "tools/experiments/runner/experiment.h"
#include "tools/experiments/runner/fresh_browser.h"
#include "tools/site-server/client/site_server.h"

namespace bulkhead::experiments {
namespace {

// Each holds a connection until it is answered. Past this many, a frozen page gets no more until it thaws.
constexpr std::ptrdiff_t kMostPendingKeys = 500;

// The page's renderer, as `ps` lists it.
Result<boost::json::object> read_counters(ShellClient& shell) {
  const Result<boost::json::object> listing = shell.ask("ps");
  if (!listing) return listing.error();
  for (const boost::json::object& process : objects_of(*listing, "processes")) {
    if (text_of(process, "type") == "renderer") return process;
  }
  return fail("the page's renderer has gone");
}

// Keys come at a steady pace whether or not the last has been handled, as a person's do. The first answer is
// the job's.
Status type_during_job(TimedCommands& commands, const std::string& job, Duration between_keys) {
  Status status = commands.send(job);
  TimePoint next_key = SteadyClock().now() + between_keys / 2;
  do {
    if (status) status = commands.collect_until(next_key);
    std::this_thread::sleep_until(next_key);
    const bool is_wanted = commands.answers().size() == 1 || !commands.answers().front();
    const auto pending =
        std::ranges::count_if(commands.answers(), [](const auto& answer) { return !answer; });
    if (status && is_wanted && pending < kMostPendingKeys) status = commands.send("key 1 a");
    next_key += between_keys;
  } while (status && !commands.answers().front());
  return status ? commands.collect_all() : status;
}

Status run_job(FreshBrowser& browser, const Sweep& sweep, Measurement& measurement) {
  TimedCommands commands(browser);
  const std::chrono::milliseconds between_keys(std::max(1, integer_of(sweep.workload, "input_every_ms")));
  if (Status typed = type_during_job(commands, "eval 1 runJob()", between_keys); !typed) return typed;
  std::vector<double>& delays = measurement.figures["input_delay_ms"];
  for (const auto& answer : commands.answers()) {
    if (!answer->reply) return answer->reply.error();
    if (&answer != &commands.answers().front()) delays.push_back(answer->delay_ms);
  }
  const boost::json::object& outcome = object_of(*commands.answers().front()->reply, "value");
  measurement.figures["total_ms"] = {number_of(outcome, "totalMs")};
  measurement.figures["frames_dropped"] = {number_of(outcome, "droppedFrames")};

  // An input that the page never saw would pass for a quick one.
  const Result<boost::json::object> seen = browser.shell().ask("eval 1 keysSeen()");
  if (!seen) return seen.error();
  if (std::cmp_equal(integer_of(*seen, "value"), delays.size())) return {};
  return fail("the page saw {} of {} key presses", integer_of(*seen, "value"), delays.size());
}

}  // namespace

Result<Measurement> measure_event_loop(const Sweep& sweep, const Cell& cell) {
  const Result<SiteServer> server = SiteServer::start({.root = experiment_files() / "event-loop/site"});
  Result<FreshBrowser> browser = server ? FreshBrowser::start(sweep, {}) : server.error();
  if (!browser) return browser.error();
  const std::string query =
      fmt::format("/?method={}&below={}&slice={}", text_of(cell, "method"),
                  integer_of(sweep.workload, "primes_below"), integer_of(sweep.workload, "slice_ms"));
  Result<boost::json::object> before = browser->shell().ask("open " + server->url("job.localhost", query));
  if (before) before = browser->shell().ask("eval 1 warmUp()");
  if (before) before = read_counters(browser->shell());
  if (!before) return before.error();

  Measurement measurement;
  if (const Status ran = run_job(*browser, sweep, measurement); !ran) return ran.error();
  const Result<boost::json::object> after = read_counters(browser->shell());
  if (!after) return after.error();
  for (const char* counter : {"frames_presented", "long_tasks"}) {
    measurement.figures[counter] = {number_of(*after, counter) - number_of(*before, counter)};
  }
  Result<std::vector<std::string>> errors = browser->finish();
  if (!errors) return errors.error();
  measurement.page_errors = std::move(*errors);
  return measurement;
}

}  // namespace bulkhead::experiments
