#include "ipc/message_queue.h"

#include <algorithm>
#include <cstring>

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

}  // namespace

QueueEnd::QueueEnd(std::span<std::byte> memory)
    : control_(reinterpret_cast<QueueControl*>(memory.data())), ring_(memory.subspan(sizeof(QueueControl))) {}

void QueueEnd::copy_in(std::uint64_t position, const void* source, std::size_t size) {
  const std::size_t offset = position % ring_.size();
  const std::size_t before_wrap = std::min(size, ring_.size() - offset);
  std::memcpy(ring_.data() + offset, source, before_wrap);
  std::memcpy(ring_.data(), static_cast<const std::byte*>(source) + before_wrap, size - before_wrap);
}

void QueueEnd::copy_out(std::uint64_t position, void* target, std::size_t size) const {
  const std::size_t offset = position % ring_.size();
  const std::size_t before_wrap = std::min(size, ring_.size() - offset);
  std::memcpy(target, ring_.data() + offset, before_wrap);
  std::memcpy(static_cast<std::byte*>(target) + before_wrap, ring_.data(), size - before_wrap);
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

QueueStatus QueueWriter::write(std::string_view record, std::size_t padded_size) {
  padded_size = std::max(padded_size, record.size());
  if (const QueueStatus room = check_room(padded_size); room != QueueStatus::ok) return room;
  const RecordHeader header{static_cast<std::uint32_t>(record.size()),
                            static_cast<std::uint32_t>(padded_size)};
  copy_in(position_, &header, sizeof header);
  copy_in(position_ + sizeof header, record.data(), record.size());
  position_ += sizeof header + padded_size;
  control_->written.store(position_);
  return QueueStatus::ok;
}

void QueueWriter::request_wake_up() {
  control_->writer_sleeps.store(1);
}

bool QueueWriter::take_wake_up_request() {
  return take_flag(control_->reader_sleeps);
}

QueueStatus QueueReader::read(std::string& record) {
  if (position_ == peer_position_) {
    const std::uint64_t written = control_->written.load();
    if (written == position_) return QueueStatus::would_block;
    if (written - position_ > ring_.size()) return QueueStatus::corrupt;
    peer_position_ = written;
  }

  RecordHeader header{};
  copy_out(position_, &header, sizeof header);
  if (header.size > header.padded_size || header.padded_size > largest_record() ||
      sizeof header + header.padded_size > peer_position_ - position_) {
    return QueueStatus::corrupt;
  }
  record.resize(header.size);
  copy_out(position_ + sizeof header, record.data(), record.size());
  position_ += sizeof header + header.padded_size;
  control_->read.store(position_);
  return QueueStatus::ok;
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
