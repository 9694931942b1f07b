// The product's channel beside a Unix socket and Boost's message queue. docs/performance.md has the method.
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <list>
#include <stdexcept>
#include <thread>
#include <vector>

#include "common/clock.h"
#include "common/durations.h"
#include "common/result.h"
#include "tools/bench/channel/link.h"

namespace bulkhead::bench {
namespace {

constexpr std::size_t kMessageSizes[] = {64, 1 << 10, 16 << 10, 256 << 10, 4 << 20};
constexpr double kWantedRateRatio = 10;  // Over the socket, for the smallest size.
constexpr int kRuns = 5;  // They share a figure's time. Which cores the two ends get can halve a rate.
constexpr std::size_t kBytesBetweenClockReadings = 64 << 10;

// A forked process that does `work` for as long as this lives.
class Fork {
 public:
  explicit Fork(const std::function<void()>& work) : pid_(::fork()) {
    if (pid_ < 0) throw std::runtime_error(system_error("fork").message);
    if (pid_ == 0) run(work);
  }
  Fork(const Fork&) = delete;
  Fork& operator=(const Fork&) = delete;
  ~Fork() {
    ::kill(pid_, SIGKILL);
    ::waitpid(pid_, nullptr, 0);
  }

 private:
  // An exception must not unwind into the child's copy of the parent's objects.
  [[noreturn]] static void run(const std::function<void()>& work) noexcept {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    while (true) {
      work();
    }
  }

  pid_t pid_;
};

struct Figures {
  double messages_a_second;
  double round_trip_us;
};

void echo(Link& link, const std::string& marked) {
  link.send(marked);
  if (link.receive_marked() != marked.size()) throw std::runtime_error("a message came back cut");
}

// The last echo goes back and forth.
double median_round_trip_us(Link& link, std::size_t size, Duration length) {
  std::vector<Duration> trips;
  const TimePoint end = SteadyClock().now() + length;
  for (TimePoint start = SteadyClock().now(); trips.empty() || start < end; start += trips.back()) {
    link.return_marked();
    if (link.receive_marked() != size) throw std::runtime_error("a message came back cut");
    trips.push_back(SteadyClock().now() - start);
  }
  std::ranges::sort(trips);
  return to_milliseconds(trips[trips.size() / 2]) * 1000;
}

// The clock stops when the reader has had them all.
double messages_a_second(Link& link, std::size_t size, Duration length) {
  const std::string message(size, 'x');
  const std::size_t batch = std::max<std::size_t>(1, kBytesBetweenClockReadings / size);
  const TimePoint start = SteadyClock().now();
  std::size_t sent = 0;
  for (; sent % batch != 0 || SteadyClock().now() < start + length; ++sent) {
    link.send(message);
  }
  echo(link, std::string(size, kEchoMark));
  return static_cast<double>(sent + 1) / to_milliseconds(SteadyClock().now() - start) * 1000;
}

Figures measure(LinkOpener (*prepare)(std::size_t), std::size_t size, Duration length) {
  const LinkOpener open = prepare(size);
  std::unique_ptr<Link> link;  // It outlives the peer, which would take its closing for a failure.
  const Fork peer([&] {
    if (!link) link = open(false);
    link->receive_marked();
    link->return_marked();
  });
  link = open(true);
  echo(*link, std::string(size, kEchoMark));
  return {messages_a_second(*link, size, length), median_round_trip_us(*link, size, length)};
}

std::string_view verdict(bool is_met) {
  return is_met ? "met" : "MISSED";
}

Figures medians_of(std::vector<Figures> runs) {
  const auto median = [&](double Figures::* figure) {
    std::ranges::sort(runs, {}, figure);
    return runs[runs.size() / 2].*figure;
  };
  return {median(&Figures::messages_a_second), median(&Figures::round_trip_us)};
}

void print_row(std::size_t size, Duration length) {
  std::vector<Figures> channel_runs;
  std::vector<Figures> socket_runs;
  std::vector<Figures> queue_runs;
  for (int run = 0; run < kRuns; ++run) {
    channel_runs.push_back(measure(prepare_channel, size, length / kRuns));
    socket_runs.push_back(measure(prepare_socket, size, length / kRuns));
    queue_runs.push_back(measure(prepare_boost_queue, size, length / kRuns));
  }
  const Figures channel = medians_of(channel_runs);
  const Figures socket = medians_of(socket_runs);
  const Figures queue = medians_of(queue_runs);
  const double rate_ratio = channel.messages_a_second / socket.messages_a_second;
  const double trip_ratio = channel.round_trip_us / std::min(socket.round_trip_us, queue.round_trip_us);
  fmt::print("| {:7} | {:9.0f} | {:9.0f} | {:9.0f} | {:5.2f} {:6} ", size, channel.messages_a_second,
             socket.messages_a_second, queue.messages_a_second, rate_ratio,
             size == kMessageSizes[0] ? verdict(rate_ratio >= kWantedRateRatio) : "");
  fmt::print("| {:10.1f} | {:9.1f} | {:9.1f} | {:5.2f} {:6} |\n", channel.round_trip_us, socket.round_trip_us,
             queue.round_trip_us, trip_ratio, verdict(trip_ratio <= 1));
  std::fflush(stdout);
}

void print_table(unsigned spinner_count, Duration length) {
  fmt::print("Beside {} spinning processes:\n\n", spinner_count);
  fmt::print("|   Bytes | Channel/s |  Socket/s |   Boost/s |     ÷ socket ");
  fmt::print(
      "| Channel µs | Socket µs |  Boost µs | ÷ the better |\n|---|---|---|---|---|---|---|---|---|\n");
  std::fflush(stdout);
  std::list<Fork> spinners;
  while (spinners.size() < spinner_count) {
    spinners.emplace_back([] { std::ignore = SteadyClock().now(); });
  }
  for (const std::size_t size : kMessageSizes) {
    print_row(size, length);
  }
  fmt::print("\n");
}

int run(const std::vector<std::string_view>& arguments) {
  const auto length = parse_duration(arguments.empty() ? "500ms" : arguments.front());
  if (!length || arguments.size() > 1) {
    fmt::print(stderr,
               "usage: channel-bench [DURATION]    how long each figure takes; the default is 500ms\n");
    return 2;
  }
  print_table(0, *length);
  print_table(std::thread::hardware_concurrency(), *length);
  return 0;
}

}  // namespace
}  // namespace bulkhead::bench

int main(int argc, char** argv) {
  try {
    return bulkhead::bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "channel-bench: {}\n", error.what());
    return 1;
  }
}
