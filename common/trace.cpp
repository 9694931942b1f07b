#include "common/trace.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "common/thread.h"

namespace bulkhead::trace {
namespace {

// A record is its phase, this header, and three strings. The phase is stored last, so that a reader never
// takes half a record.
struct RecordHeader {
  Duration::rep time;
  std::uint64_t id;
  std::int32_t tid;
  std::array<std::uint8_t, 3> text_sizes;
};

constexpr std::size_t kFirstRecord = sizeof(detail::BufferHeader);
constexpr std::size_t kLongestText = 255;  // Its size has to fit in a byte.
constexpr std::size_t kFixedSize = sizeof(Phase) + sizeof(RecordHeader);

std::size_t record_size(const RecordHeader& header) {
  return kFixedSize + header.text_sizes[0] + header.text_sizes[1] + header.text_sizes[2];
}

bool is_known(Phase phase) {
  return std::string_view("BEbesfM").find(static_cast<char>(phase)) != std::string_view::npos;
}

}  // namespace

std::span<std::byte> detail::buffer;

void start(std::span<std::byte> buffer) {
  detail::buffer = buffer;
  name_thread(thread_name());
}

void set_paused(std::span<std::byte> buffer, bool paused) {
  detail::header_of(buffer).is_paused = paused ? 1 : 0;
}

void clear(std::span<std::byte> buffer) {
  // A writer that has not yet seen the pause finds no room meanwhile.
  detail::header_of(buffer).claimed_bytes = buffer.size();
  // The first page stays, as it says that the buffer is paused.
  const std::size_t page = std::min<std::size_t>(::getpagesize(), buffer.size());
  std::ranges::fill(buffer.first(page).subspan(kFirstRecord), std::byte{});
  ::madvise(buffer.data() + page, buffer.size() - page, MADV_REMOVE);
  detail::header_of(buffer).claimed_bytes = 0;
}

void detail::append(Phase phase, std::uint64_t id, std::string_view category, std::string_view name,
                    std::string_view detail) {
  static thread_local const int tid = ::gettid();
  std::array texts{category, name, detail};
  RecordHeader header{SteadyClock().now().time_since_epoch().count(), id, tid, {}};
  for (std::size_t i = 0; i < texts.size(); ++i) {
    texts[i] = texts[i].substr(0, kLongestText);
    header.text_sizes[i] = static_cast<std::uint8_t>(texts[i].size());
  }

  const std::size_t start = kFirstRecord + header_of(buffer).claimed_bytes.fetch_add(record_size(header));
  if (start + record_size(header) > buffer.size()) return;
  std::memcpy(&buffer[start + sizeof phase], &header, sizeof header);
  for (std::size_t at = start + kFixedSize; const std::string_view text : texts) {
    at += text.copy(reinterpret_cast<char*>(buffer.data() + at), text.size());
  }
  reinterpret_cast<std::atomic<Phase>&>(buffer[start]).store(phase, std::memory_order_release);
}

Recording read(std::span<const std::byte> buffer) {
  const std::uint64_t claimed = reinterpret_cast<const detail::BufferHeader*>(buffer.data())->claimed_bytes;
  Recording recording{.overflowed = claimed > buffer.size() - kFirstRecord};
  const std::size_t end = recording.overflowed ? buffer.size() : kFirstRecord + claimed;

  for (std::size_t at = kFirstRecord; at + kFixedSize <= end;) {
    const Phase phase = reinterpret_cast<const std::atomic<Phase>&>(buffer[at]).load();
    if (!is_known(phase)) break;
    RecordHeader header{};
    std::memcpy(&header, &buffer[at + sizeof phase], sizeof header);
    if (at + record_size(header) > end) break;
    at += kFixedSize;
    std::array<std::string, 3> texts;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      texts[i].assign(reinterpret_cast<const char*>(buffer.data() + at), header.text_sizes[i]);
      at += header.text_sizes[i];
    }
    recording.events.push_back({phase, TimePoint(Duration(header.time)), header.tid, header.id,
                                std::move(texts[0]), std::move(texts[1]), std::move(texts[2])});
  }
  return recording;
}

}  // namespace bulkhead::trace
