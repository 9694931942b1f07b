#include "ipc/transport.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <array>
#include <deque>
#include <future>

#include "common/file.h"
#include "common/pipe.h"
#include "tests/ipc/random.h"
#include "tests/support/must.h"

namespace bulkhead::ipc {
namespace {

using test::must;

struct Transports {
  explicit Transports(std::pair<Endpoint, Endpoint> ends = must(make_endpoints()))
      : sender(must(Transport::open(std::move(ends.first)))),
        receiver(must(Transport::open(std::move(ends.second)))) {}

  Transport sender;
  Transport receiver;
};

// One end of a transport, and the raw parts of the other, to break the protocol with.
struct DishonestPeer {
  explicit DishonestPeer(std::pair<Endpoint, Endpoint> ends = must(make_endpoints()))
      : memory(must(SharedRegion::map(ends.first.memory))),
        queue(memory.bytes().first(kSmallQueueBytes)),
        socket(std::move(ends.first.socket)),
        victim(must(Transport::open(std::move(ends.second)))) {}

  void send(const Envelope& envelope) {
    queue.write({{reinterpret_cast<const char*>(&envelope), sizeof envelope}});
  }

  void send_as_large_payload(const UniqueFd& region, std::uint32_t size = 1) {
    must(socket.send_descriptors(std::array{region.get()}));
    send({.byte_count = size, .has_overflowed = 1});
  }

  std::string victims_complaint() {
    Packet packet;
    const Result<bool> received = victim.try_receive(packet);
    return received ? "none" : received.error().message;
  }

  SharedRegion memory;
  QueueWriter queue;
  SignalSocket socket;
  Transport victim;
};

UniqueFd unsealed_memory() {
  UniqueFd memory(::memfd_create("unsealed", MFD_CLOEXEC));
  REQUIRE(::ftruncate(memory.get(), 2 * kSmallQueueBytes) == 0);
  return memory;
}

}  // namespace

TEST_CASE("packets arrive whole on either side of the size that needs a region") {
  Transports pair;
  test::Random random(6);
  std::vector<std::size_t> sizes{0, 1, kSmallQueueBytes, 3 << 20};
  for (std::size_t size = kSmallQueueBytes / 2 - 200; size < kSmallQueueBytes / 2; ++size) {
    sizes.push_back(size);
  }
  for (const std::size_t size : sizes) {
    const std::size_t split = random.below(size + 1);
    const Packet sent{.bytes = random.bytes(split), .long_text = random.bytes(size - split)};
    REQUIRE(must(pair.sender.try_send(sent)));
    const Packet received = must(pair.receiver.receive_waiting());
    REQUIRE((received.bytes == sent.bytes && received.long_text == sent.long_text));
    REQUIRE(received.descriptors.empty());
  }
}

TEST_CASE("the largest packet arrives, and a larger one is refused") {
  Transports pair;
  Packet packet{std::string(kLargestPacket, 'x')};
  REQUIRE(must(pair.sender.try_send(packet)));
  CHECK((must(pair.receiver.receive_waiting()).bytes == packet.bytes));
  packet.bytes += 'x';
  CHECK_THAT(pair.sender.try_send(packet).error().message, Catch::Contains("over the limit"));
}

TEST_CASE("descriptors arrive in order with their packet, large or small") {
  Transports pair;
  Packet packet{std::string(GENERATE(1, 100'000), 'x')};
  for (std::size_t i = 0; i < kMostDescriptors; ++i) {
    Pipe pipe = must(Pipe::create());
    must(write_all(pipe.write_end.get(), fmt::format("pipe {}\n", i)));
    packet.descriptors.push_back(std::move(pipe.read_end));
  }
  REQUIRE(must(pair.sender.try_send(packet)));

  Packet received = must(pair.receiver.receive_waiting());
  CHECK((received.bytes == packet.bytes));
  REQUIRE(received.descriptors.size() == kMostDescriptors);
  for (std::size_t i = 0; i < kMostDescriptors; ++i) {
    CHECK(::fcntl(received.descriptors[i].get(), F_GETFD) == FD_CLOEXEC);
    LineReader pipe(std::move(received.descriptors[i]));
    CHECK(must(pipe.read_line(SteadyClock().now())) == fmt::format("pipe {}", i));
  }
}

TEST_CASE("a slow reader ties up at most two large payloads") {
  Transports pair;
  const Packet large{std::string(100'000, 'x')};
  CHECK(must(pair.sender.try_send(large)));
  CHECK(must(pair.sender.try_send(large)));
  CHECK_FALSE(must(pair.sender.try_send(large)));
}

TEST_CASE("large payloads stay whole while either end lets go of its regions") {
  FOR_EACH_SEED(4U);
  Transports pair;
  std::deque<std::string> in_flight;
  for (int step = 0; step < 300; ++step) {
    if (random.below(8) == 0) (random.coin() ? pair.sender : pair.receiver).release_overflow();
    if (random.coin() || in_flight.empty()) {
      const Packet packet{std::string(random.below(100'000), static_cast<char>(step))};
      if (must(pair.sender.try_send(packet))) in_flight.push_back(packet.bytes);
    } else {
      REQUIRE((must(pair.receiver.receive_waiting()).bytes == in_flight.front()));
      in_flight.pop_front();
    }
  }
}

TEST_CASE("a stream of mixed sizes between two blocking threads loses nothing") {
  FOR_EACH_SEED(4U);
  const auto next_bytes = [](test::Random& source) {
    return source.bytes(source.below(source.below(20) == 0 ? 10'000 : 200));
  };
  constexpr int kPackets = 3000;
  std::future<void> sending;  // It outlives the receiver, so that a failure here frees the sender.
  Transports pair;
  sending = std::async(std::launch::async, [&, source = random, sender = std::move(pair.sender)]() mutable {
    for (int i = 0; i < kPackets; ++i) {
      must(sender.send_waiting({next_bytes(source)}));
    }
  });
  for (int i = 0; i < kPackets; ++i) {
    REQUIRE(must(pair.receiver.receive_waiting()).bytes == next_bytes(random));
  }
  sending.get();
}

TEST_CASE("waiting on a transport ends when its peer is gone, after the peer's last packet") {
  Transports pair;
  must(pair.sender.send_waiting({std::string(100'000, 'x')}));
  must(pair.receiver.send_waiting({std::string(100'000, 'y')}));
  std::ignore = Transport(std::move(pair.sender));

  CHECK(must(pair.receiver.receive_waiting()).bytes.size() == 100'000);
  CHECK(pair.receiver.receive_waiting().error().message == "the other process is gone");
  CHECK_FALSE(pair.receiver.send_waiting({std::string(100'000, 'y')}));
}

TEST_CASE("a channel's memory must be sealed and of a whole number of queues") {
  const auto complaint_about = [](UniqueFd memory) {
    return Transport::open({.memory = std::move(memory)}).error().message;
  };
  CHECK(complaint_about(unsealed_memory()) == "a descriptor is not sealed shared memory");
  CHECK(complaint_about(must(Pipe::create()).read_end) == "a descriptor is not sealed shared memory");
  CHECK(complaint_about(must(SharedRegion::allocate("test", 0))) == "shared memory is empty");
  CHECK(complaint_about(must(SharedRegion::allocate("test", 100))) ==
        "a channel's memory has the wrong size");
}

TEST_CASE("a peer cannot shrink shared memory from under us") {
  const UniqueFd memory = must(SharedRegion::allocate("test", 4096));
  CHECK(::ftruncate(memory.get(), 0) == -1);
}

TEST_CASE("a peer that breaks the transport's protocol is caught") {
  DishonestPeer peer;
  SECTION("a payload that is not sealed") {
    peer.send_as_large_payload(unsealed_memory());
    CHECK(peer.victims_complaint() == "a descriptor is not sealed shared memory");
  }
  SECTION("a payload over the limit") {
    peer.send_as_large_payload(must(SharedRegion::allocate("test", std::size_t{1} << 40)));
    CHECK_THAT(peer.victims_complaint(), Catch::Contains("over the limit"));
  }
  SECTION("a payload that is longer than its region") {
    peer.send_as_large_payload(must(SharedRegion::allocate("test", 4096)), 4097);
    CHECK(peer.victims_complaint() == "the message queue is corrupt");
  }
  SECTION("contents that are longer than their record") {
    peer.send({.long_text_size = 1});
    CHECK(peer.victims_complaint() == "the message queue is corrupt");
  }
  SECTION("a descriptor that never comes") {
    peer.send({.descriptor_count = 1});
    CHECK(peer.victims_complaint() == "a message names a descriptor that was not sent");
  }
  SECTION("a record without its envelope") {
    peer.queue.write({"x"});
    CHECK(peer.victims_complaint() == "the message queue is corrupt");
  }
  SECTION("descriptors that no message names") {
    for (int i = 0; i < 10; ++i) {
      must(peer.socket.send_descriptors(std::vector<int>(kMostDescriptors, STDERR_FILENO)));
    }
    CHECK(peer.victim.socket().drain().error().message == "the peer sent descriptors that no message names");
  }
}

TEST_CASE("a channel's memory has no name in /dev/shm") {
  const Transports pair;
  const std::string mappings = must(read_file("/proc/self/maps"));
  CHECK_THAT(mappings, Catch::Contains("/memfd:bulkhead-channel") && !Catch::Contains("/dev/shm"));
}

}  // namespace bulkhead::ipc
