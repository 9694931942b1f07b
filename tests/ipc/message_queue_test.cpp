#include "ipc/message_queue.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <deque>

#include "tests/ipc/random.h"
#include "tests/support/waiting.h"

namespace bulkhead::ipc {
namespace {

// Memory that a forked child shares, between two pages that nothing may touch.
class GuardedPage {
 public:
  GuardedPage()
      : start_(static_cast<std::byte*>(
            ::mmap(nullptr, 3 * size_, PROT_NONE, MAP_SHARED | MAP_ANONYMOUS, -1, 0))) {
    REQUIRE(::mprotect(bytes().data(), size_, PROT_READ | PROT_WRITE) == 0);
  }
  GuardedPage(const GuardedPage&) = delete;
  ~GuardedPage() { ::munmap(start_, 3 * size_); }

  std::span<std::byte> bytes() const { return {start_ + size_, size_}; }

 private:
  std::size_t size_ = ::sysconf(_SC_PAGESIZE);
  std::byte* start_;
};

struct Queue {
  QueueControl& control() const { return *reinterpret_cast<QueueControl*>(memory.bytes().data()); }

  QueueStatus write(std::string_view sent, std::size_t padded_size = 0) {
    const std::size_t half = sent.size() / 2;
    return writer.write({sent.substr(0, half), sent.substr(half)}, padded_size);
  }

  QueueStatus read() {
    SharedBytes bytes;
    const QueueStatus status = reader.peek(bytes);
    if (status != QueueStatus::ok) return status;
    bytes.take(record, bytes.size());
    reader.pop();
    return status;
  }

  int fill_with(std::string_view filler) {
    int count = 0;
    while (write(filler) == QueueStatus::ok) {
      ++count;
    }
    return count;
  }

  GuardedPage memory;
  QueueWriter writer{memory.bytes()};
  QueueReader reader{memory.bytes()};
  std::string record;
};

std::string numbered_record(unsigned number, std::size_t largest) {
  return std::string(test::Random(number).below(largest + 1), static_cast<char>(number));
}

// The child runs `work`, and never returns to the test.
template <typename Work>
pid_t in_child_process(Work work) {
  const pid_t child = ::fork();
  if (child == 0) {
    work();
    ::_exit(0);
  }
  REQUIRE(child > 0);
  return child;
}

}  // namespace

TEST_CASE("a record of every size comes out of the queue as it went in") {
  Queue queue;
  test::Random random(1);
  for (std::size_t size = 0; size <= queue.writer.largest_record(); ++size) {
    const std::string sent = random.bytes(size);
    REQUIRE(queue.write(sent) == QueueStatus::ok);
    REQUIRE(queue.read() == QueueStatus::ok);
    REQUIRE(queue.record == sent);
    REQUIRE(queue.read() == QueueStatus::would_block);
  }
}

TEST_CASE("a record survives the end of the ring falling on any of its bytes") {
  Queue queue;
  const std::size_t ring_size = queue.memory.bytes().size() - sizeof(QueueControl);
  // With its header the record takes 19 bytes. That is coprime to the ring, so it starts at every offset.
  REQUIRE(ring_size % 19 != 0);
  test::Random random(2);
  for (std::size_t i = 0; i < ring_size; ++i) {
    const std::string sent = random.bytes(11);
    REQUIRE(queue.write(sent) == QueueStatus::ok);
    REQUIRE(queue.read() == QueueStatus::ok);
    REQUIRE(queue.record == sent);
  }
  CHECK(queue.control().written == 19 * ring_size);
}

TEST_CASE("any mix of writes, padding and reads behaves like a bounded list") {
  FOR_EACH_SEED(20U);
  Queue queue;
  std::deque<std::string> model;
  const std::size_t largest = random.coin() ? queue.writer.largest_record() : 100;
  for (int step = 0; step < 2000; ++step) {
    if (random.below(5) < 3) {
      const std::string sent = random.bytes(random.below(largest + 1));
      const QueueStatus status = queue.write(sent, random.coin() ? random.below(largest + 1) : 0);
      if (status == QueueStatus::ok) model.push_back(sent);
      REQUIRE((status == QueueStatus::ok || (status == QueueStatus::would_block && model.size() >= 2)));
    } else if (model.empty()) {
      REQUIRE(queue.read() == QueueStatus::would_block);
    } else {
      REQUIRE(queue.read() == QueueStatus::ok);
      REQUIRE(queue.record == model.front());
      model.pop_front();
    }
  }
}

TEST_CASE("a full queue refuses a record, and takes it once one has been read") {
  Queue queue;
  const std::string largest(queue.writer.largest_record(), 'x');
  CHECK(queue.fill_with(largest) == 2);
  CHECK(queue.write("") == QueueStatus::would_block);
  REQUIRE(queue.read() == QueueStatus::ok);
  CHECK(queue.fill_with(largest) == 1);
}

TEST_CASE("a sleeping reader is owed one wake-up, and a busy one none") {
  Queue queue;
  queue.write("first");
  CHECK_FALSE(queue.writer.take_wake_up_request());

  queue.read();
  CHECK(queue.reader.request_wake_up());
  queue.write("second");
  CHECK(queue.writer.take_wake_up_request());
  CHECK_FALSE(queue.writer.take_wake_up_request());
  CHECK_FALSE(queue.reader.request_wake_up());
}

TEST_CASE("a sleeping writer is woken only when the largest record would fit") {
  Queue queue;
  queue.fill_with("small");
  queue.writer.request_wake_up();
  do {
    REQUIRE(queue.writer.check_room(queue.writer.largest_record()) == QueueStatus::would_block);
    REQUIRE(queue.read() == QueueStatus::ok);
  } while (!queue.reader.take_wake_up_request());
  CHECK(queue.writer.check_room(queue.writer.largest_record()) == QueueStatus::ok);
}

TEST_CASE("a writer that dies half-way through a record leaves only the whole ones") {
  Queue queue;
  const GuardedPage source;
  const pid_t writer = in_child_process([&] {
    std::signal(SIGSEGV, [](int) { std::raise(SIGKILL); });
    queue.write("whole");
    // The second half of this record lies in a guard page.
    const std::span<std::byte> last_bytes = source.bytes().last(500);
    queue.write({reinterpret_cast<const char*>(last_bytes.data()), 2 * last_bytes.size()});
  });
  int status = 0;
  ::waitpid(writer, &status, 0);
  REQUIRE(WTERMSIG(status) == SIGKILL);

  REQUIRE(queue.read() == QueueStatus::ok);
  CHECK(queue.record == "whole");
  CHECK(queue.read() == QueueStatus::would_block);
}

TEST_CASE("a writer killed at any moment leaves whole records in order") {
  FOR_EACH_SEED(25U);
  Queue queue;
  const std::size_t largest = queue.writer.largest_record();
  const pid_t parent = ::getpid();
  const pid_t writer = in_child_process([&] {
    for (unsigned number = 0; ::getppid() == parent;) {
      if (queue.write(numbered_record(number, largest)) == QueueStatus::ok) ++number;
    }
  });

  unsigned received = 0;
  const auto read_next = [&] {
    const QueueStatus status = queue.read();
    CHECK(status != QueueStatus::corrupt);
    if (status == QueueStatus::ok) CHECK(queue.record == numbered_record(received++, largest));
    return status == QueueStatus::ok;
  };
  for (std::size_t left = 1 + random.below(30); left > 0; --left) {
    CHECK(test::wait_until(read_next));
  }
  ::kill(writer, SIGKILL);
  ::waitpid(writer, nullptr, 0);
  while (read_next()) {
  }
  CHECK(queue.control().read == queue.control().written);
}

TEST_CASE("positions that cannot be true are reported as corruption") {
  Queue queue;
  SECTION("more written than the ring holds") {
    queue.control().written = queue.memory.bytes().size();
    CHECK(queue.read() == QueueStatus::corrupt);
  }
  SECTION("a record that reaches past what is written") {
    queue.write("twelve bytes");
    --queue.control().written;
    CHECK(queue.read() == QueueStatus::corrupt);
  }
  SECTION("a writer that goes backwards") {
    queue.write("read already");
    queue.read();
    queue.control().written = 1;
    CHECK(queue.read() == QueueStatus::corrupt);
  }
  SECTION("more read than was written") {
    queue.fill_with("x");
    queue.control().read = queue.control().written + 1;
    CHECK(queue.write("x") == QueueStatus::corrupt);
  }
}

TEST_CASE("a peer that scribbles over the memory cannot lead either end out of it") {
  FOR_EACH_SEED(200U);
  Queue queue;
  const std::size_t largest = queue.writer.largest_record();
  const std::span<std::byte> memory = queue.memory.bytes();
  bool noticed = false;
  for (int step = 0; step < 300; ++step) {
    // Numbers near the true ones get past the first checks, which wild ones would not.
    const std::uint64_t nudge = random.coin() ? random.below(2 * largest) - largest : random.bits();
    if (random.below(20) == 0) (random.coin() ? queue.control().written : queue.control().read) += nudge;
    std::memcpy(&memory[random.below(memory.size() - sizeof nudge)], &nudge, sizeof nudge);

    const QueueStatus status =
        random.coin() ? queue.write(std::string(random.below(largest + 1), '\1')) : queue.read();
    noticed |= status == QueueStatus::corrupt;
    REQUIRE(queue.record.size() <= largest);
  }
  CHECK(noticed);
}

}  // namespace bulkhead::ipc
