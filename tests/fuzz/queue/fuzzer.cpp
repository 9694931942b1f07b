// The input is the memory of a queue, as a peer that has been taken over could leave it.
#include <array>

#include "ipc/message_queue.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {

void fuzz(std::string_view input) {
  constexpr std::size_t kRingBytes = 256;
  alignas(ipc::QueueControl) std::array<std::byte, sizeof(ipc::QueueControl) + kRingBytes> memory{};
  input.copy(reinterpret_cast<char*>(memory.data()), memory.size());

  ipc::QueueReader reader(memory);
  ipc::SharedBytes record;
  for (std::size_t read = 0; reader.peek(record) == ipc::QueueStatus::ok; reader.pop()) {
    BULKHEAD_CHECK(record.size() <= reader.largest_record() && read <= kRingBytes);
    std::string copy;
    record.take(copy, record.size());
    read += copy.size() + 1;
  }

  // The reader has just moved its position, which the writer is to see as the peer left it.
  input.copy(reinterpret_cast<char*>(memory.data()), memory.size());
  ipc::QueueWriter writer(memory);
  const std::string_view message = input.substr(0, input.size() % writer.largest_record());
  for (std::size_t written = 0; writer.write({message}) == ipc::QueueStatus::ok;
       written += message.size() + 1) {
    BULKHEAD_CHECK(written <= 2 * kRingBytes);
  }
}

}  // namespace bulkhead
