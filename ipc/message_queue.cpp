#include "ipc/message_queue.h"

#include <algorithm>
#include <utility>

#include "common/check.h"

// Every atomic access is sequentially consistent. One end stores its position and then reads the other's
// flag, while the other stores its flag and then reads that position: at least one of them must see the
// other's store, or a wake-up is lost.

namespace bulkhead::ipc {
namespace {

static_assert(std::atomic<std::uint64_t>::is_always_lock_free);

bool take_flag(std::atomic<std::uint32_t>& flag) {
  return flag.load() != 0 && flag.exchange(0) != 0;
}

std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace

SharedBytes::SharedBytes(std::span<const std::byte> first, std::span<const std::byte> second)
    : first_(as_text(first)), second_(as_text(second)) {}

std::string_view SharedBytes::next_piece(std::size_t most) {
  if (first_.empty()) std::swap(first_, second_);
  BULKHEAD_CHECK(!first_.empty());
  const std::string_view piece = first_.substr(0, most);
  first_.remove_prefix(piece.size());
  return piece;
}

void SharedBytes::take_in_pieces(char* target, std::size_t count) {
  for (std::size_t done = 0; done < count;) {
    done += next_piece(count - done).copy(target + done, count - done);
  }
}

void SharedBytes::take(std::string& target, std::size_t count) {
  target.clear();
  if (count > target.capacity()) target.reserve(count);
  while (target.size() < count) {
    target += next_piece(count - target.size());
  }
}

QueueEnd::QueueEnd(std::span<std::byte> memory)
    : control_(reinterpret_cast<QueueControl*>(memory.data())), ring_(memory.subspan(sizeof(QueueControl))) {}

std::size_t QueueEnd::offset_ahead(std::size_t distance) const {
  const std::size_t offset = offset_ + distance;
  return offset < ring_.size() ? offset : offset - ring_.size();
}

void QueueEnd::advance(std::size_t distance) {
  offset_ = offset_ahead(distance);
  position_ += distance;
}

void QueueWriter::copy_in(std::size_t distance, std::string_view bytes) {
  char* const ring = reinterpret_cast<char*>(ring_.data());
  const std::size_t offset = offset_ahead(distance);
  const std::size_t before_wrap = bytes.copy(ring + offset, ring_.size() - offset);
  if (before_wrap < bytes.size()) bytes.copy(ring, bytes.size(), before_wrap);
}

QueueStatus QueueWriter::check_room(std::size_t record_size) {
  BULKHEAD_CHECK(record_size <= largest_record());
  const auto fits = [&] {
    return position_ - peer_position_ + sizeof(RecordHeader) + record_size <= ring_.size();
  };
  if (fits()) return QueueStatus::ok;

  const std::uint64_t read = control_->read.load();
  if (read < peer_position_ || read > position_) return QueueStatus::corrupt;
  peer_position_ = read;
  return fits() ? QueueStatus::ok : QueueStatus::would_block;
}

QueueStatus QueueWriter::write(std::initializer_list<std::string_view> parts, std::size_t padded_size) {
  std::size_t size = 0;
  for (const std::string_view part : parts) {
    size += part.size();
  }
  padded_size = std::max(padded_size, size);
  if (const QueueStatus room = check_room(padded_size); room != QueueStatus::ok) return room;
  const RecordHeader header{static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(padded_size)};
  copy_in(0, as_text(std::as_bytes(std::span(&header, 1))));
  for (std::size_t distance = sizeof header; const std::string_view part : parts) {
    copy_in(distance, part);
    distance += part.size();
  }
  advance(sizeof header + padded_size);
  control_->written.store(position_);
  return QueueStatus::ok;
}

void QueueWriter::request_wake_up() {
  control_->writer_sleeps.store(1);
}

bool QueueWriter::take_wake_up_request() {
  return take_flag(control_->reader_sleeps);
}

SharedBytes QueueReader::bytes_ahead(std::size_t distance, std::size_t size) const {
  const std::size_t offset = offset_ahead(distance);
  const std::size_t before_wrap = std::min(size, ring_.size() - offset);
  return SharedBytes(ring_.subspan(offset, before_wrap), ring_.first(size - before_wrap));
}

QueueStatus QueueReader::peek(SharedBytes& record) {
  if (position_ == peer_position_) {
    const std::uint64_t written = control_->written.load();
    if (written == position_) return QueueStatus::would_block;
    if (written - position_ > ring_.size()) return QueueStatus::corrupt;
    peer_position_ = written;
  }

  const auto header = bytes_ahead(0, sizeof(RecordHeader)).take<RecordHeader>();
  if (header.size > header.padded_size || header.padded_size > largest_record() ||
      sizeof header + header.padded_size > peer_position_ - position_) {
    return QueueStatus::corrupt;
  }
  record = bytes_ahead(sizeof header, header.size);
  peeked_room_ = sizeof header + header.padded_size;
  return QueueStatus::ok;
}

void QueueReader::pop() {
  advance(std::exchange(peeked_room_, 0));
  control_->read.store(position_);
}

bool QueueReader::request_wake_up() {
  control_->reader_sleeps.store(1);
  return control_->written.load() == position_;
}

bool QueueReader::take_wake_up_request() {
  // Waking the writer for every record would cost a system call each; half a ring fits any record.
  return control_->writer_sleeps.load() != 0 && control_->written.load() - position_ <= ring_.size() / 2 &&
         take_flag(control_->writer_sleeps);
}

}  // namespace bulkhead::ipc
