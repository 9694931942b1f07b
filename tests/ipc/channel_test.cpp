#include "ipc/channel.h"

#include <boost/asio/io_context.hpp>

#include <future>
#include <numeric>

#include "common/file.h"
#include "ipc/transport.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"
#include "tests/support/waiting.h"

namespace bulkhead::ipc {
namespace {

using test::must;

struct Note {
  int number = 0;
  std::string text;
};

struct Reply {
  int number = 0;
};

using Talk = std::variant<Note, Reply>;
using TalkChannel = Channel<Talk, Talk>;

// An open end of a channel, which keeps what it hears.
struct Party {
  Party(boost::asio::io_context& io, Endpoint endpoint, WhenFull when_full = WhenFull::buffer) {
    const auto hear = [this](const Talk& message) {
      heard.push_back(std::visit([](const auto& kind) { return kind.number; }, message));
      if (on_message) on_message();
    };
    const auto note_close = [this](const std::optional<Error>& fault) {
      closes.push_back(fault ? fault->message : "no fault");
    };
    channel = must(TalkChannel::open(io, std::move(endpoint), when_full, hear, note_close));
  }

  void send_notes(int count, std::size_t size = 0) {
    for (int number = 0; number < count; ++number) {
      channel->send(Note{number, std::string(size, 'x')});
    }
  }

  std::optional<TalkChannel> channel;
  std::function<void()> on_message;
  std::vector<int> heard;
  std::vector<std::string> closes;
};

struct Conversation {
  // Runs every handler that can run. With both ends on this thread, nothing more will happen after it.
  void settle() {
    io.restart();
    io.poll();
  }

  Transport raw_second_end() { return must(Transport::open(std::move(ends.second))); }

  boost::asio::io_context io;
  std::pair<Endpoint, Endpoint> ends = must(make_endpoints());
};

template <typename Condition>
bool run_until(boost::asio::io_context& io, Condition condition) {
  while (!condition()) {
    if (io.run_one_for(test::kTestPatience) == 0) return false;
  }
  return true;
}

std::vector<int> count_to(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

using Closes = std::vector<std::string>;

}  // namespace

TEST_CASE_METHOD(Conversation, "messages of all sizes keep their order through a full queue") {
  Party sender(io, std::move(ends.first));
  Party receiver(io, std::move(ends.second));
  for (int number = 0; number < 1000; ++number) {
    sender.channel->send(Note{number, std::string(number % 50 == 0 ? 50'000 : number, 'x')});
    if (number % 300 == 0) io.poll_one();
  }
  settle();
  CHECK(receiver.heard == count_to(1000));
  CHECK(sender.channel->message_count() == 1000);
  CHECK(receiver.channel->message_count() == 1000);
}

TEST_CASE_METHOD(Conversation, "both ends give back a large message's memory when no more come") {
  const auto holds_overflow = [] {
    return must(read_file("/proc/self/maps")).find("bulkhead-overflow") != std::string::npos;
  };
  Party sender(io, std::move(ends.first));
  const Party receiver(io, std::move(ends.second));
  sender.send_notes(3, 100'000);
  REQUIRE(holds_overflow());
  CHECK(run_until(io, [&] { return receiver.heard.size() == 3 && !holds_overflow(); }));
}

TEST_CASE_METHOD(Conversation, "an idle channel has nothing to run") {
  Party first(io, std::move(ends.first));
  const Party second(io, std::move(ends.second));
  first.send_notes(500);
  settle();
  CHECK(io.poll() == 0);
}

TEST_CASE_METHOD(Conversation, "a paused reader holds its writer back until it goes on") {
  Party sender(io, std::move(ends.first));
  Party receiver(io, std::move(ends.second));
  receiver.on_message = [&] { receiver.channel->set_paused(receiver.heard.size() == 3); };
  int drains = 0;
  sender.send_notes(100, 1000);
  sender.channel->when_drained([&] { ++drains; });
  receiver.send_notes(100, 1000);
  settle();
  CHECK(receiver.heard == count_to(3));
  CHECK(sender.channel->backlog_bytes() > 80'000);
  CHECK(drains == 0);
  CHECK(sender.heard == count_to(100));

  receiver.channel->set_paused(false);
  settle();
  CHECK(receiver.heard == count_to(100));
  CHECK(sender.channel->backlog_bytes() == 0);
  CHECK(drains == 1);
}

TEST_CASE_METHOD(Conversation,
                 "when_drained without a backlog calls back soon, but not from inside the call") {
  Party party(io, std::move(ends.first));
  settle();
  bool drained = false;
  party.channel->when_drained([&] { drained = true; });
  CHECK_FALSE(drained);
  settle();
  CHECK(drained);
}

TEST_CASE_METHOD(Conversation, "a backlog moves even if its wake-up came in ahead of a large message") {
  Party party(io, std::move(ends.first));
  Transport peer = raw_second_end();
  party.send_notes(3, 3000);
  REQUIRE(party.channel->backlog_bytes() > 0);
  party.on_message = [&] {
    if (party.heard.size() > 1) return;
    must(peer.receive_waiting());
    must(peer.send_waiting(encode<Talk>(Note{1, std::string(50'000, 'x')})));
  };
  must(peer.send_waiting(encode<Talk>(Note{0})));
  settle();
  CHECK(party.heard == count_to(2));
  CHECK(party.channel->backlog_bytes() == 0);
}

TEST_CASE_METHOD(Conversation, "a peer that never reads is cut off at the backlog's limit") {
  Party party(io, std::move(ends.first));
  constexpr std::size_t kSize = 1 << 20;
  party.send_notes(kLargestBacklog / kSize, kSize);
  settle();
  CHECK(party.closes.empty());

  party.send_notes(10, kSize);
  settle();
  CHECK(party.closes == Closes{"it stopped reading its messages"});
  CHECK(party.channel->backlog_bytes() == 0);
}

TEST_CASE_METHOD(Conversation, "a malformed message closes the channel, and nothing after it is heard") {
  const Party party(io, std::move(ends.first));
  Transport peer = raw_second_end();
  must(peer.send_waiting(encode<Talk>(Note{0})));
  must(peer.send_waiting({"\x09"}));
  must(peer.send_waiting(encode<Talk>(Note{1})));
  settle();
  CHECK(party.heard == count_to(1));
  CHECK(party.closes == Closes{"malformed message: a value is out of range"});
}

TEST_CASE_METHOD(Conversation, "a peer's last words are heard before its channel closes") {
  Party listener(io, std::move(ends.first));
  Party leaver(io, std::move(ends.second));
  listener.channel->set_paused(GENERATE(false, true));
  listener.on_message = [&] { CHECK(listener.closes.empty()); };
  listener.send_notes(1, 50'000);  // Left unread, this makes the kernel reset the socket.
  leaver.send_notes(100);
  leaver.channel->send(Note{100, std::string(50'000, 'x')});
  REQUIRE(leaver.channel->backlog_bytes() == 0);
  leaver.channel.reset();
  settle();
  listener.channel->set_paused(false);
  settle();
  CHECK(listener.heard == count_to(101));
  CHECK(listener.closes == Closes{"no fault"});
}

TEST_CASE_METHOD(Conversation, "a handler may destroy its channel, and no handler runs after that") {
  Party sender(io, std::move(ends.first));
  Party receiver(io, std::move(ends.second));
  receiver.on_message = [&] { receiver.channel.reset(); };
  receiver.channel->when_drained([&] { CHECK(receiver.channel); });
  sender.send_notes(10);
  settle();
  CHECK(receiver.heard == count_to(1));
  CHECK(receiver.closes.empty());
  CHECK(sender.closes == Closes{"no fault"});
}

TEST_CASE_METHOD(Conversation, "a channel that always has a message cannot starve another") {
  Party flooded(io, std::move(ends.first));
  Party flooder(io, std::move(ends.second));
  auto quiet_ends = must(make_endpoints());
  const Party quiet(io, std::move(quiet_ends.first));
  Party whisperer(io, std::move(quiet_ends.second));
  settle();

  constexpr std::size_t kFloodLimit = 10'000;
  flooded.on_message = [&] {
    if (flooded.heard.size() == 1) whisperer.send_notes(1);
    if (quiet.heard.empty() && flooded.heard.size() < kFloodLimit) flooder.send_notes(1);
  };
  flooder.send_notes(1);
  settle();
  CHECK(quiet.heard == count_to(1));
  CHECK(flooded.heard.size() < 500);
}

TEST_CASE_METHOD(Conversation, "wait_for returns its reply and keeps the other messages in order for later") {
  Party browser(io, std::move(ends.first));
  Party renderer(io, std::move(ends.second), WhenFull::wait);
  browser.send_notes(2);
  browser.channel->send(Reply{42});
  browser.channel->send(Note{2});

  CHECK(renderer.channel->wait_for<Reply>().value().number == 42);
  CHECK(renderer.heard.empty());
  settle();
  CHECK(renderer.heard == count_to(3));
}

TEST_CASE_METHOD(Conversation, "wait_for gives up when the peer goes") {
  Party renderer(io, std::move(ends.first), WhenFull::wait);
  auto leaving = std::async(std::launch::async, [peer = raw_second_end()]() mutable {
    must(Transport(std::move(peer)).receive_waiting());
  });
  renderer.send_notes(1);
  CHECK_FALSE(renderer.channel->wait_for<Reply>());
  leaving.get();
  settle();
  CHECK(renderer.closes == Closes{"no fault"});
}

TEST_CASE_METHOD(Conversation, "no wake-up is lost between two threads") {
  // One note at a time makes both sides sleep on an empty queue; many make them sleep on a full one.
  const int in_flight = GENERATE(1, 200);
  constexpr int kNotes = 4000;
  const auto text_for = [](int number) { return std::string(number % 7 == 0 ? 5000 : number % 900, 'x'); };

  auto echoing = std::async(std::launch::async, [&] {
    boost::asio::io_context own_io;
    Party echo(own_io, std::move(ends.second), WhenFull::wait);
    echo.on_message = [&] { echo.channel->send(Note{echo.heard.back(), text_for(echo.heard.back() + 3)}); };
    return run_until(own_io, [&] { return echo.heard.size() == kNotes; });
  });

  Party party(io, std::move(ends.first));
  int sent = 0;
  party.on_message = [&] {
    if (sent < kNotes) party.channel->send(Note{sent, text_for(sent)});
    ++sent;
  };
  while (sent < in_flight) {
    party.on_message();
  }
  CHECK(run_until(io, [&] { return party.heard.size() == kNotes; }));
  CHECK(party.heard == count_to(kNotes));
  CHECK(echoing.get());
}

}  // namespace bulkhead::ipc
