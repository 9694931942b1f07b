// A lock-free queue of byte records in shared memory, for one writer and one reader.
//
// Neither end trusts the memory: each keeps its own position in private, checks the other's whenever it
// reads it, and copies a record out before looking at it. A record is published by one store, after its
// bytes, so a writer that dies in mid-record leaves nothing behind.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace bulkhead::ipc {

// The start of a queue's memory; the ring of bytes follows it. All zeroes is an empty queue.
struct QueueControl {
  // Positions count bytes since the start. Each has a cache line of its own, as different cores write them.
  alignas(64) std::atomic<std::uint64_t> written;
  alignas(64) std::atomic<std::uint64_t> read;
  alignas(64) std::atomic<std::uint32_t> reader_sleeps;
  std::atomic<std::uint32_t> writer_sleeps;
};

enum class QueueStatus { ok, would_block, corrupt };

// The part that the two ends have in common.
class QueueEnd {
 public:
  explicit QueueEnd(std::span<std::byte> memory);

  // Half of the ring, so that the writer can fill one half while the reader empties the other.
  std::size_t largest_record() const { return ring_.size() / 2 - sizeof(RecordHeader); }

 protected:
  struct RecordHeader {
    std::uint32_t size;
    std::uint32_t padded_size;
  };

  void copy_in(std::uint64_t position, const void* source, std::size_t size);
  void copy_out(std::uint64_t position, void* target, std::size_t size) const;

  QueueControl* control_;
  std::span<std::byte> ring_;
  std::uint64_t position_ = 0;
  std::uint64_t peer_position_ = 0;  // As last seen. It is read again only when it would hold us up.
};

class QueueWriter : public QueueEnd {
 public:
  using QueueEnd::QueueEnd;

  QueueStatus check_room(std::size_t record_size);

  // The record takes the room of at least `padded_size` bytes. The reader does not see the padding.
  QueueStatus write(std::string_view record, std::size_t padded_size = 0);

  // Asks the reader for a wake-up when it makes room. Try again after this and before sleeping.
  void request_wake_up();

  // Whether the reader has asked for a wake-up, which the caller now owes it.
  bool take_wake_up_request();
};

class QueueReader : public QueueEnd {
 public:
  using QueueEnd::QueueEnd;

  QueueStatus read(std::string& record);

  // Asks the writer for a wake-up at its next record. False if one has come already: read, do not sleep.
  bool request_wake_up();

  // Whether the writer has asked for a wake-up, which the caller now owes it.
  bool take_wake_up_request();
};

}  // namespace bulkhead::ipc
