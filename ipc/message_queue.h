// A lock-free queue of byte records in shared memory, for one writer and one reader.
//
// Neither end trusts the memory: each keeps its own position in private, checks the other's whenever it
// reads it, and copies a record out before looking at it. A record is published by one store, after its
// bytes, so a writer that dies in mid-record leaves nothing behind.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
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

// Bytes that lie in shared memory, in two pieces if they reach round the end of a ring. The peer can rewrite
// them at any moment, so they can only be copied out, each once.
class SharedBytes {
 public:
  SharedBytes() = default;
  explicit SharedBytes(std::span<const std::byte> first, std::span<const std::byte> second = {});

  std::size_t size() const { return first_.size() + second_.size(); }

  // These copy the next bytes. There must be enough.
  void take(std::string& target, std::size_t count);

  template <typename Plain>
  Plain take() {
    Plain value{};
    auto* const target = reinterpret_cast<char*>(&value);
    if (first_.size() < sizeof value) [[unlikely]] {
      take_in_pieces(target, sizeof value);
    } else {
      first_.remove_prefix(first_.copy(target, sizeof value));
    }
    return value;
  }

 private:
  void take_in_pieces(char* target, std::size_t count);
  std::string_view next_piece(std::size_t most);

  std::string_view first_;
  std::string_view second_;
};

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

  // Where in the ring the byte is that comes `distance` after our position.
  std::size_t offset_ahead(std::size_t distance) const;
  void advance(std::size_t distance);

  QueueControl* control_;
  std::span<std::byte> ring_;
  std::uint64_t position_ = 0;
  std::size_t offset_ = 0;           // The position's remainder, kept because a division is slow.
  std::uint64_t peer_position_ = 0;  // As last seen. It is read again only when it would hold us up.
};

class QueueWriter : public QueueEnd {
 public:
  using QueueEnd::QueueEnd;

  QueueStatus check_room(std::size_t record_size);

  // Joins `parts` as one record. It takes the room of at least `padded_size` bytes, but the reader does not
  // see the padding.
  QueueStatus write(std::initializer_list<std::string_view> parts, std::size_t padded_size = 0);

  // Asks the reader for a wake-up when it makes room. Try again after this and before sleeping.
  void request_wake_up();

  // Whether the reader has asked for a wake-up, which the caller now owes it.
  bool take_wake_up_request();

 private:
  void copy_in(std::size_t distance, std::string_view bytes);
};

class QueueReader : public QueueEnd {
 public:
  using QueueEnd::QueueEnd;

  // Finds the next record, which keeps its room until pop().
  QueueStatus peek(SharedBytes& record);
  void pop();

  // Asks the writer for a wake-up at its next record. False if one has come already: read, do not sleep.
  bool request_wake_up();

  // Whether the writer has asked for a wake-up, which the caller now owes it.
  bool take_wake_up_request();

 private:
  SharedBytes bytes_ahead(std::size_t distance, std::size_t size) const;

  std::size_t peeked_room_ = 0;
};

}  // namespace bulkhead::ipc
