#include "common/trace.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "common/thread.h"

namespace bulkhead::trace {
namespace {

// A record is this header, then three strings.
struct RecordHeader {
  Duration::rep time;
  std::uint64_t id;
  std::int32_t tid;
  std::array<std::uint8_t, 3> text_sizes;
  Phase phase;
};

constexpr std::size_t kFirstRecord = sizeof(detail::BufferHeader);
constexpr std::size_t kLongestText = 255;  // Its size has to fit in a byte.

std::size_t record_size(const RecordHeader& header) {
  return sizeof header + header.text_sizes[0] + header.text_sizes[1] + header.text_sizes[2];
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
  RecordHeader header{SteadyClock().now().time_since_epoch().count(), id, tid, {}, phase};
  for (std::size_t i = 0; i < texts.size(); ++i) {
    texts[i] = texts[i].substr(0, kLongestText);
    header.text_sizes[i] = static_cast<std::uint8_t>(texts[i].size());
  }

  std::atomic<std::uint64_t>& claimed = header_of(buffer).claimed_bytes;
  std::size_t at = kFirstRecord + claimed.fetch_add(record_size(header), std::memory_order_relaxed);
  if (at + record_size(header) > buffer.size()) return;
  std::memcpy(&buffer[at], &header, sizeof header);
  at += sizeof header;
  for (const std::string_view text : texts) {
    at += text.copy(reinterpret_cast<char*>(buffer.data() + at), text.size());
  }
}

Recording read(std::span<const std::byte> buffer) {
  std::uint64_t claimed = 0;
  std::memcpy(&claimed, buffer.data(), sizeof claimed);
  Recording recording{.overflowed = claimed > buffer.size() - kFirstRecord};

  for (std::size_t at = kFirstRecord; at + sizeof(RecordHeader) <= buffer.size();) {
    RecordHeader header{};
    std::memcpy(&header, &buffer[at], sizeof header);
    if (!is_known(header.phase) || at + record_size(header) > buffer.size()) break;
    at += sizeof header;
    std::array<std::string, 3> texts;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      texts[i].assign(reinterpret_cast<const char*>(buffer.data() + at), header.text_sizes[i]);
      at += header.text_sizes[i];
    }
    recording.events.push_back({header.phase, TimePoint(Duration(header.time)), header.tid, header.id,
                                std::move(texts[0]), std::move(texts[1]), std::move(texts[2])});
  }
  return recording;
}

}  // namespace bulkhead::trace
